#include <doctest/doctest.h>

#include <string>

#include <glassnet/io/idx.hpp>

#include "../support/errors.hpp"
#include "../support/mutation.hpp"
#include "../support/temporary_folder.hpp"

using namespace glassnet;

namespace {

std::string idx_bytes(std::initializer_list<int> bytes) {
    std::string text;
    for (const int byte : bytes) text += static_cast<char>(byte);
    return text;
}

std::string small_idx() {
    return idx_bytes({0, 0, 8, 2, 0, 0, 0, 2, 0, 0, 0, 3, 1, 2, 3, 4, 5, 255});
}

}  // namespace

TEST_CASE("IDX: every type is read, highest byte first") {
    CHECK(parse_idx<std::uint8_t>(small_idx()) ==
          Tensor<std::uint8_t>({2, 3}, {1, 2, 3, 4, 5, 255}));
    const auto one = [](int type, std::initializer_list<int> value) {
        return parse_idx<double>(idx_bytes({0, 0, type, 1, 0, 0, 0, 1}) + idx_bytes(value))[0];
    };
    CHECK(one(0x08, {0xFE}) == 254);
    CHECK(one(0x09, {0xFE}) == -2);
    CHECK(one(0x0B, {0xFE, 0x01}) == -511);
    CHECK(one(0x0C, {0x01, 0, 0, 0x02}) == 16'777'218);
    CHECK(one(0x0D, {0xBF, 0xC0, 0, 0}) == -1.5);
    CHECK(one(0x0E, {0x40, 0x04, 0, 0, 0, 0, 0, 0}) == 2.5);
}

TEST_CASE("IDX: a bad file is named, with the cause") {
    const test::TemporaryFolder folder;
    const auto refuses = [&](const std::string& bytes, const std::string& words) {
        write_file(folder / "digits", bytes);
        test::check_error([&] { read_idx<std::uint8_t>(folder / "digits"); }, {"digits", words});
    };
    refuses("", "not an IDX file");
    refuses("<html>Not found</html>", "not an IDX file");
    refuses(idx_bytes({0x1F, 0x8B, 8, 0}), "gunzip");
    refuses(small_idx().substr(0, 10), "header");
    refuses(small_idx().substr(0, 17), "needs 6 bytes");
    refuses(small_idx() + "\n", "there are 7");
    refuses(idx_bytes({0, 0, 9, 1, 0, 0, 0, 1, 0}), "unsigned bytes");
    refuses(idx_bytes({0, 0, 8, 5}) + std::string(20, '\0'), "4 axes");
    refuses(idx_bytes({0, 0, 8, 2, 1, 0, 0, 0, 1, 0, 0, 0}), "at most");
    refuses(idx_bytes({0, 0, 8, 1, 127, 255, 255, 255}), "there are 0");
}

TEST_CASE("IDX: mutations are refused, or read within the file's size") {
    const auto parse = [](const std::string& bytes) {
        const Tensor<float> tensor = parse_idx<float>(bytes);
        REQUIRE(tensor.values.size() < bytes.size());
    };
    CHECK(test::count_refused_mutations(small_idx(), 5'000, parse) > 2'500);
}
