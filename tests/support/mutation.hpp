#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include <glassnet/core/error.hpp>
#include <glassnet/core/random.hpp>

namespace glassnet::test {

/// The bytes after one to four small accidents, all within the first `reach` of them.
inline std::string mutate(std::string bytes, Random& random, int reach = 1 << 30) {
    constexpr std::array<std::string_view, 12> awkward = {"\xFF\xFF\xFF\xFF",
                                                          "\x7F",
                                                          "\x80",
                                                          "-1",
                                                          "99999999999999999999",
                                                          "1e999",
                                                          "\"",
                                                          "\\",
                                                          "[",
                                                          "{",
                                                          ",",
                                                          "\n"};
    for (int accidents = 1 + random.below(4); accidents > 0 && !bytes.empty(); --accidents) {
        const int size = (std::min)(reach, static_cast<int>(bytes.size()));
        const int at = random.below(size), length = 1 + random.below(8);
        const std::string_view word = awkward[random.below(static_cast<int>(awkward.size()))];
        const int kind = random.below(16);
        if (kind < 4) bytes[at] = static_cast<char>(bytes[at] ^ (1 << random.below(8)));
        if (kind == 4 || kind == 5) bytes[at] = static_cast<char>(random.below(256));
        if (kind == 6 || kind == 7) bytes[at] = bytes[random.below(size)];
        if (kind == 8) bytes[at] = 0;
        if (kind == 9 || kind == 10) bytes.replace(at, word.size(), word);
        if (kind == 11) bytes.insert(at, word);
        if (kind == 12) bytes.insert(at, bytes.substr(random.below(size), length));
        if (kind == 13) bytes.erase(at, length);
        if (kind == 14) bytes[at] = static_cast<char>('0' + random.below(10));
        if (kind == 15) bytes.resize(at);
    }
    return bytes;
}

/// Hands `parse` so many mutations of a valid input, and returns how many it refused with an
/// `Error`. Any other exception, or a crash, fails the test. The same seed replays it.
template <class Parse>
int count_refused_mutations(const std::string& valid, int rounds, const Parse& parse,
                            std::uint64_t seed = 1, int reach = 1 << 30) {
    Random random(seed);
    int refused = 0;
    for (int round = 0; round < rounds; ++round) {
        try {
            parse(mutate(valid, random, reach));
        } catch (const Error&) {
            ++refused;
        }
    }
    return refused;
}

}  // namespace glassnet::test
