#include <limits>

#include <glassnet/io/safetensors_writer.hpp>

#include "files.hpp"

using namespace glassnet;

namespace {

std::string with_header(const std::string& header, std::size_t data_bytes) {
    std::string bytes(8, '\0');
    bytes[0] = static_cast<char>(header.size());
    bytes[1] = static_cast<char>(header.size() >> 8);
    return bytes + header + std::string(data_bytes, '\0');
}

void check_not_safetensors(const std::string& bytes, const std::string& why) {
    test::check_error([&] { Safetensors::view(bytes, "x.bin"); }, {"x.bin: ", why});
}

}  // namespace

TEST_CASE("tensors that PyTorch wrote are read, from a file and from memory") {
    const std::string bytes = test::small_file("types.safetensors");
    const auto check = [](const Safetensors& file) {
        const Tensor<float> expected({2, 3}, {0, -1.5F, 3.140625F, 0x1p-24F, 49152, -0x1p-14F});
        for (const char* name : {"f32", "f64", "f16", "bf16"}) {
            CHECK(file.tensor(name) == expected);
            CHECK(file.tensor<double>(name) == expected.as<double>());
        }
        CHECK(file.tensor("scalar") == Tensor<float>::filled({1}, 2.5F));
        CHECK(file.tensor("none").shape == Shape{0, 3});
        CHECK(file.metadata.at("note") == "แมว \"🐈\"\n");
        test::check_error([&] { file.tensor("count"); }, {file.name(), "count holds I64"});
    };
    check(Safetensors::view(bytes));
    check(Safetensors::read(test::source_file("tests/reference/values/files/types.safetensors")));
    CHECK(from_float16(0xFC00) == -std::numeric_limits<float>::infinity());
}

TEST_CASE("written tensors load again, and a mismatch names the tensor and changes nothing") {
    const test::TemporaryFolder folder;
    Tensor<double> a({2}, {0.1, -3}), b({1, 2, 1}, {5, 6}), a2(a.shape), b2(b.shape), wrong({2, 1});
    const Metadata metadata = {{"k\"", "v\\"}, {"", ""}};
    save_safetensors<double>(folder / "t", {{"a", a}, {"b", b}}, metadata);
    const Safetensors file = Safetensors::read(folder / "t");
    CHECK(file.metadata == metadata);
    test::check_error([&] { file.load<double>({{"a", a2}, {"b", wrong}}); },
                      {"tensor b", "[2, 1]", "[1, 2, 1]"});
    test::check_error([&] { file.load<double>({{"a", a2}, {"c", b2}}); }, {"tensor c is missing"});
    CHECK(a2 == Tensor<double>(a.shape));
    file.load<double>({{"b", b2}, {"a", a2}});
    CHECK((a2 == a && b2 == b));
    test::check_error([&] { to_safetensors<double>({{"a", a}, {"a", b}}); }, {"two tensors"});
}

TEST_CASE("a header that breaks a rule of the format is refused") {
    const std::string good = R"({"a":{"dtype":"F32","shape":[2],"data_offsets":[0,8]},)"
                             R"("b":{"dtype":"U8","shape":[4],"data_offsets":[8,12]}} )";
    CHECK(Safetensors::view(with_header(good, 12)).entries.size() == 2);
    const auto broken = [&](const std::string& old, const std::string& with,
                            const std::string& why) {
        check_not_safetensors(with_header(test::replaced(good, old, with), 12), why);
    };
    broken("\"b\"", "\"a\"", "twice");
    broken("[8,12]", "[7,11]", "tensor b: it overlaps");
    broken("[8,12]", "[9,13]", "tensor b: it overlaps another or leaves a gap");
    broken("[8,12]", "[12,8]", "tensor b: its bytes");
    broken("[8,12]", "[8]", "two data offsets");
    broken("[2]", "[3]", "tensor a: its bytes");
    broken("[2]", "[-2]", "impossible shape");
    broken("[2]", "[1073741824,1073741824,16]", "impossible shape");
    broken("U8", "X8", "unknown type");
    broken("{", R"({"__metadata__":{"n":1},)", "not a string");
    check_not_safetensors(with_header(good, 11), "tensor b: the file is cut off");
    check_not_safetensors(with_header(good, 13), "stray bytes");
    check_not_safetensors(std::string(8, '\xFF') + "{}", "100 MB");
}

TEST_CASE("another kind of file in a model's place is named") {
    check_not_safetensors("", "empty");
    check_not_safetensors("abc", "cut off");
    check_not_safetensors(test::lfs_pointer, "git lfs pull");
    check_not_safetensors("<!DOCTYPE html><html>", "web page");
    check_not_safetensors("PK\x03\x04 and so on", "PyTorch checkpoint");
    check_not_safetensors(test::small_file("cup.png"), "a PNG picture");
}

TEST_CASE("mutated safetensors files are read or refused") {
    const auto read_all = [](const std::string& bytes) {
        const Safetensors file = Safetensors::view(bytes);
        for (const auto& [name, entry] : file.entries) {
            if (entry.type != "I64") file.tensor(name);
        }
    };
    CHECK(test::count_refused_mutations(test::small_file("types.safetensors"), 2000, read_all) >
          1000);
}
