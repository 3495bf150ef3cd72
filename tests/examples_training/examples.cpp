// The training examples and tools/mnist, run as a user runs them.
#include <doctest/doctest.h>

#include <filesystem>
#include <string>

#include <glassnet/io/file.hpp>

#include "../cli/server.hpp"
#include "../support/data.hpp"
#include "../support/program.hpp"

using namespace glassnet;
using namespace glassnet::test;
namespace fs = std::filesystem;

namespace {

Printed get_mnist(const fs::path& folder, const std::string& source) {
    return run_program(test::source_file("tools/mnist"), {folder, source});
}

}  // namespace

TEST_CASE("the neuron prints what a calculator gives") {
    check_printed(example("05_neuron"), true,
                  {"= 0.4013", "= -0.5754", "= 0.7877", "from 0.3584 to 0.1492"});
}

TEST_CASE("XOR is learned") {
    const Printed printed = example("05_xor");
    CHECK(printed.number_after("0 xor 0 = ") < 0.05);
    CHECK(printed.number_after("0 xor 1 = ") > 0.95);
    CHECK(printed.number_after("1 xor 0 = ") > 0.95);
    CHECK(printed.number_after("1 xor 1 = ") < 0.05);
}

TEST_CASE("the slip in a student's layer is found, and its mending seen") {
    check_printed(example("05_own_layer"), true,
                  {"layer 1 (LeakyReLU), the gradient of leak", "+=", "check passed"});
}

TEST_CASE("the training loop teaches MobileNetV2" * doctest::test_suite("slow")) {
    const Printed printed = example("07_training_loop");
    CHECK(printed.number_after("step 45  loss") < printed.number_after("step  0  loss") / 2);
    CHECK(printed.number_after("Right on ") >= 7);
}

TEST_CASE("without their data, the MNIST examples say how to get it") {
    const test::TemporaryFolder folder;
    for (const char* name : {"05_mnist_dense", "05_mnist_cnn"}) {
        check_printed(example(name, {folder / "none"}), false,
                      {"tools/mnist \"" + (folder / "none").string()});
    }
    write_file(folder / "train-images-idx3-ubyte.gz", "\x1F\x8B");
    check_printed(example("05_mnist_dense", {folder.path}), false, {"gunzip"});
    check_printed(example("05_mnist_dense", {folder.path, "one"}), false, {"SEED"});
}

TEST_CASE("tools/mnist keeps only files with the right checksum") {
    const auto data = test::shared_data("mnist");
    if (!data) return;
    const test::TemporaryFolder folder;
    const test::Server server([&](const std::string& path, int) {
        if (path.starts_with("/gone")) return test::http_reply("", 404);
        if (path.starts_with("/page")) return test::http_reply("<html>Sign in</html>");
        const fs::path name =
            path.starts_with("/mixed") ? "t10k-labels-idx1-ubyte.gz" : path.substr(1);
        return test::http_reply(read_file(*data / name));
    });
    const fs::path target = folder / "my digits";
    check_printed(get_mnist(target, server.address + "/gone"), false, {"Could not get"});
    check_printed(get_mnist(target, server.address + "/page"), false, {"Could not get"});
    check_printed(get_mnist(target, server.address + "/mixed"), false, {"checksum"});
    CHECK(fs::is_empty(target));

    check_printed(get_mnist(target, server.address), true, {"my digits"});
    CHECK(fs::file_size(target / "train-images-idx3-ubyte") == 47'040'016);
    const int requests = server.requests;
    write_file(target / "t10k-labels-idx1-ubyte", "cut off");
    check_printed(get_mnist(target, server.address), true, {});
    CHECK(server.requests == requests + 1);
    CHECK(fs::file_size(target / "t10k-labels-idx1-ubyte") == 10'008);
}

TEST_CASE("MNIST reaches 97.8% with the dense network and 99.0% with the CNN" *
          doctest::test_suite("slow")) {
    const auto data = test::shared_data("mnist");
    if (!data) return;
    const test::TemporaryFolder folder;
    check_printed(get_mnist(folder.path, *data), true, {});
    CHECK(example("05_mnist_dense", {folder.path, "1", "1"}).number_after("accuracy") >= 97.8);
    CHECK(example("05_mnist_cnn", {folder.path, "1", "1"}).number_after("accuracy") >= 99.0);
}
