#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "../../core/named_tensors.hpp"
#include "../../core/random.hpp"
#include "../../vision/image.hpp"
#include "../data/labelled_pictures.hpp"

/// Notices when a run is resumed on other data or from other weights.
namespace glassnet {

/// A 64-bit checksum. It guards against accidents, not against forgers.
struct Digest {
    std::uint64_t value = 0;

    /// Any string or vector of numbers.
    template <class Values>
    Digest& add(const Values& values) {
        const char* bytes = reinterpret_cast<const char*>(values.data());
        const std::size_t size = values.size() * sizeof values[0];
        for (std::size_t at = 0; at < size; at += 8) {
            std::uint64_t word = 0;
            std::memcpy(&word, bytes + at, at + 8 <= size ? 8 : size - at);
            value = Random(value ^ word).bits();
        }
        value = Random(value ^ size).bits();
        return *this;
    }

    std::string text() const {
        std::string hex;
        for (int shift = 60; shift >= 0; shift -= 4) hex += "0123456789abcdef"[value >> shift & 15];
        return hex;
    }
};

inline Digest digest_of(const Image& image) {
    return Digest{static_cast<std::uint64_t>(image.width)}.add(image.pixels);
}

inline Digest digest_of(const NamedTensors<float>& tensors) {
    Digest digest;
    for (const NamedTensor<float>& tensor : tensors) digest.add(tensor.value->values);
    return digest;
}

/// A line for each picture of a run, in order: the digest of its pixels and labels, then its name.
struct Manifest {
    std::string lines;

    void add(const Digest& digest, std::string name) {
        std::replace(name.begin(), name.end(), '\n', ' ');
        lines += digest.text() + " " + name + "\n";
    }

    /// In words, or nothing. Files that only have other names or places now do not count.
    std::vector<std::string> changes_since(const Manifest& earlier) const {
        std::string digests_now, digests_then;
        const auto now = by_name(digests_now), then = earlier.by_name(digests_then);
        if (digests_now == digests_then) return {};
        std::vector<std::string> added, removed, changed, all;
        for (const auto& [name, digest] : now) {
            if (!then.contains(name)) added.emplace_back(name);
            if (then.contains(name) && then.at(name) != digest) changed.emplace_back(name);
        }
        for (const auto& [name, digest] : then) {
            if (!now.contains(name)) removed.emplace_back(name);
        }
        if (!added.empty()) all.push_back("new pictures: " + first_few(added));
        if (!removed.empty()) all.push_back("pictures that are gone: " + first_few(removed));
        if (!changed.empty()) all.push_back("changed pixels or labels: " + first_few(changed));
        if (all.empty()) all.emplace_back("the pictures are split or ordered differently");
        return all;
    }

private:
    std::map<std::string_view, std::string_view> by_name(std::string& digests) const {
        std::map<std::string_view, std::string_view> found;
        for (std::string_view rest = lines; !rest.empty();) {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            const std::string_view digest = line.substr(0, line.find(' '));
            found[line.substr((std::min)(line.size(), digest.size() + 1))] = digest;
            digests += digest;
            rest.remove_prefix((std::min)(rest.size(), line.size() + 1));
        }
        return found;
    }
};

}  // namespace glassnet
