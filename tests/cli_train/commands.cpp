#include <doctest/doctest.h>
#include <signal.h>  // NOLINT(modernize-deprecated-headers): kill is POSIX's

#include <array>
#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

#include "../cli/run.hpp"
#include "../learn/toy_data.hpp"

using namespace glassnet;
using Words = std::vector<std::string>;

namespace {

struct Workspace {
    test::TemporaryFolder folder;
    std::string data = folder / "data", start = folder / "start.safetensors";
    std::string model = folder / "out/model.safetensors";

    Workspace() {
        test::put_colours(data, 5);
        save_model(start, test::toy_start_model());
    }

    Words words(const std::string& command, const Words& more) const {
        Words all = {command, data, "-o", model, "--model", start, "--threads", "1"};
        all.insert(all.end(), more.begin(), more.end());
        return all;
    }

    test::Outcome run(const std::string& command, const Words& more = {}) const {
        return test::run_glassnet(words(command, more));
    }
};

/// Sends the command a signal once it has printed its first line. Returns its wait status.
int signal_after_first_line(const Words& words, int signal) {
    std::string line = "echo $$; exec " + test::shell_word(GLASSNET_COMMAND);
    for (const std::string& word : words) line += " " + test::shell_word(word);
    std::FILE* output = popen((line + " 2>/dev/null").c_str(), "r");
    REQUIRE(output);
    std::array<char, 1000> text{};
    REQUIRE(std::fgets(text.data(), text.size(), output));
    const int process = std::stoi(text.data());
    REQUIRE(std::fgets(text.data(), text.size(), output));
    kill(process, signal);
    while (std::fgets(text.data(), text.size(), output)) continue;
    return pclose(output);
}

}  // namespace

TEST_CASE("teach writes a model for classify and evaluate, and keeps an earlier one") {
    const Workspace work;
    const test::Outcome taught = work.run("teach", {"--json"});
    test::check_failure(taught, 0, {"8 training pictures of 2 classes", "held out"});
    CHECK(taught.json().at(0)["classes"] == nlohmann::json{"blue", "red"});
    CHECK(taught.json().at(0)["top1"] == 1);
    const std::string first = read_file(work.model);

    test::check_words(work.run("teach", {"--head", "neighbours"}).out,
                      {"100.0%", "2 of 2", "wrote"});
    CHECK(read_file(work.folder / "out/model.1.safetensors") == first);
    const auto guesses =
        test::run_glassnet({"classify", work.data + "/red/0.ppm", "--json", "--model", work.model});
    CHECK(guesses.json().at(0)["classes"][0]["label"] == "red");

    // One label in four is wrong; by name, and by index.
    for (const char* list :
         {"file;label\r\ndata/red/0.ppm;Red\r\ndata/red/1.ppm;red\r\n"
          "data/red/2.ppm;blue\r\ndata/blue/0.ppm;blue\r\n",
          "data/red/0.ppm 1\ndata/red/1.ppm 1\ndata/red/2.ppm 0\ndata/blue/0.ppm 0"}) {
        test::put_file(work.folder / "list.txt", list);
        const auto figures = test::run_glassnet({"evaluate", work.folder / "list.txt", "--json",
                                                 "--model", work.model})
                                 .json();
        CHECK(figures.at(0)["top1"] == 0.75);
        CHECK(figures.at(0)["top5"] == 1);
    }
}

TEST_CASE("teach takes archives, as its data and for validation") {
    Workspace work;
    const std::string pack = "cd " + test::shell_word(work.folder.path) +
                             " && cmake -E tar cf data.zip --format=zip data";
    REQUIRE(std::system(pack.c_str()) == 0);
    work.data += ".zip";
    const test::Outcome taught = work.run("teach", {"--val", work.data, "--json"});
    CHECK(taught.json().at(0)["classes"] == nlohmann::json{"blue", "red"});
    CHECK(taught.json().at(0)["pictures"] == 10);
}

TEST_CASE("odd class names stay text from the folder to the model, JSON, terminal and report") {
    const Workspace work;
    const std::string odd = "\x1B[2J<b>\"น้ำ\"";
    std::filesystem::rename(work.data + "/red", work.data + "/" + odd);
    std::filesystem::rename(work.data + "/blue", work.data + "/caf\xE9");  // Latin-1
    test::check_failure(work.run("train", {"--epochs", "1"}), 0, {"caf\\xe9", "not UTF-8"});
    const std::string report = read_file(work.folder / "out/model.html");
    CHECK(is_utf8(report));
    test::check_words(report, {"\\x1b[2J&#60;b&#62;&#34;น้ำ&#34;", "caf\\xe9"});

    const auto use = [&](Words words) {
        words.insert(words.end(), {"--model", work.model});
        return test::run_glassnet(words);
    };
    const std::string file = work.data + "/" + odd + "/0.ppm";
    const nlohmann::json answer = use({"classify", file, "--json"}).json().at(0);
    CHECK(answer["file"] == file);
    CHECK(answer["classes"][0]["label"] == odd);
    const test::Outcome measured = use({"evaluate", work.data});
    test::check_words(measured.out, {"10 of 10", "\\x1b[2J<b>\"น้ำ\"", "caf\\xe9"});
    CHECK(is_utf8(measured.out + measured.err));
}

TEST_CASE("train prints a line an epoch, and writes a model and a report") {
    const Workspace work;
    test::put_file(work.data + "/red/broken.jpg", "not a picture");
    const test::Outcome outcome = work.run("train", {"--epochs", "2", "--json", "--no-flip"});
    test::check_failure(outcome, 0, {"held out", "broken.jpg", "model.html"});
    const std::vector<nlohmann::json> lines = outcome.json();
    REQUIRE(lines.size() == 2);
    CHECK(lines[1]["epoch"] == 2);
    CHECK(lines[1]["loss"] > 0);
    CHECK(lines[1]["top5"] == 1);
    CHECK(lines[1]["unreadable"] == 1);
    test::check_words(read_file(work.folder / "out/model.html"), {"Confusion matrix", "<svg"});
    CHECK(load_classifier_model(work.model).labels == Words{"blue", "red"});
}

TEST_CASE("both paths train alike from random weights" * doctest::test_suite("slow")) {
    const Workspace work;
    Words words = {"train",  work.data, "-o",       work.model, "--width", "0.35",
                   "--size", "40",      "--epochs", "1",        "--json"};
    const double fast = test::run_glassnet(words).json().at(0)["loss"];
    words.emplace_back("--plain");
    CHECK(test::run_glassnet(words).json().at(0)["loss"].get<double>() ==
          doctest::Approx(fast).epsilon(1e-3));
    CHECK(load_classifier_model(work.model).preprocessing.width == 40);
}

TEST_CASE("after Ctrl-C or kill -9, resuming gives the same model" * doctest::test_suite("slow")) {
    const Words options = {"--epochs", "20", "--batch", "2", "--json", "--resume"};
    const Workspace whole;
    const nlohmann::json last = whole.run("train", options).json().at(19);
    for (const int signal : {SIGINT, SIGKILL}) {
        const Workspace parts;
        const int status = signal_after_first_line(parts.words("train", options), signal);
        CHECK((signal == SIGINT ? WEXITSTATUS(status) == 130 : WIFSIGNALED(status)));
        const test::Outcome resumed = parts.run("train", options);
        test::check_failure(resumed, 0, {"resuming at epoch"});
        REQUIRE(!resumed.json().empty());
        CHECK(resumed.json().back()["loss"] == last["loss"]);
        CHECK(resumed.json().back()["log_loss"] == last["log_loss"]);
        CHECK((read_file(parts.model) == read_file(whole.model)));
    }
}

TEST_CASE("the training commands say what is wrong") {
    Workspace work;
    test::check_failure(work.run("train", {"--width", "1"}), 2, {"has width 0.35"});
    test::check_failure(work.run("train", {"--epochs", "0"}), 2, {"--epochs"});
    test::check_failure(work.run("teach", {"--head", "forest"}), 2, {"softmax or neighbours"});
    test::check_failure(test::run_glassnet({"evaluate", work.data, "--model", work.start}), 1,
                        {"feature extractor"});

    const std::string start = read_file(work.start);
    work.model = work.start;
    for (const char* command : {"teach", "train"}) CHECK(work.run(command).status != 0);
    CHECK((read_file(work.start) == start));

    work.model = work.folder / "other.safetensors";
    work.data += "/red";
    test::check_failure(work.run("train"), 1, {"a folder for each class"});
}
