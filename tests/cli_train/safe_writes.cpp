// No command overwrites its input, writes outside its output folder, or spoils an old file.
#include <csignal>
#include <map>

#include "stored.hpp"

using namespace glassnet;
using test::Stored;

namespace {

namespace fs = std::filesystem;

/// Other ways to name a file.
std::vector<std::string> other_names(const Stored& files, const fs::path& file,
                                     const std::string& ending) {
    const fs::path soft = files.at("soft" + ending), hard = files.at("hard" + ending);
    for (const fs::path& old : {soft, hard}) fs::remove(old);
    fs::create_symlink(file, soft);
    fs::create_hard_link(file, hard);
    const fs::path missing = files.at("missing") + std::to_string(std::random_device()());
    return {soft, hard, missing / ".." / soft.filename(),
            missing / ".." / file.lexically_relative(files.folder.path)};
}

/// Runs the command with each name of `input` as its last word. `ending` suits its output.
void check_spared(const Stored& files, const std::string& input, const std::string& ending,
                  std::vector<std::string> words) {
    const std::string before = read_file(input);
    words.emplace_back();
    for (const std::string& name : other_names(files, input, ending)) {
        words.back() = name;
        const test::Outcome outcome = test::run_glassnet(words);
        INFO(words[0], " to ", name, ": ", outcome.err);
        CHECK(outcome.status > 0);
        if (name.ends_with(ending)) test::check_words(outcome.err, {"an input"});
        REQUIRE((read_file(input) == before));
    }
}

/// What a user would see in the folder.
std::map<fs::path, std::string> visible_files(const fs::path& folder) {
    std::map<fs::path, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file() && entry.path().extension() != ".partial")
            files[entry.path()] = read_file(entry.path());
    }
    return files;
}

}  // namespace

TEST_CASE_FIXTURE(Stored, "no command overwrites a model or a picture that it reads, by any name") {
    for (const std::string& input : {classifier, blue}) {
        check_spared(*this, input, ".png", {"fool", blue, "--model", classifier, "-o"});
        for (const char* command : {"teach", "train"})
            check_spared(*this, input, ".safetensors",
                         {command, pictures, "--model", classifier, "-o"});
        for (const char* option : {"--calibrate", "--diagram"})
            check_spared(*this, input, ".html",
                         {"evaluate", pictures, "--model", classifier, option});
    }
    check_spared(*this, classifier, ".onnx", {"export", classifier, "-o"});
    const std::string graph =
        put("a.pb", read_file(test::source_file("tests/reference/values/graphs/detector.pb")));
    const std::string labels = put("labels.txt", "a\nb\nc\n");
    for (const std::string& input : {graph, labels})
        check_spared(*this, input, ".safetensors", {"convert", graph, "--labels", labels, "-o"});
}

TEST_CASE_FIXTURE(Stored, "no command overwrites a list or an annotation that it reads") {
    const std::string boxes = put_boxes();
    for (const std::string& input : {at("boxes/classes.txt"), put("boxes/right.txt", "")})
        check_spared(*this, input, ".safetensors", {"train", boxes, "--model", detector, "-o"});
    const std::string list = put("pictures/val/labels.csv", "blue/6.png,blue\n");
    check_spared(*this, list, ".html", {"evaluate", pictures, "--model", classifier, "--diagram"});
}

TEST_CASE_FIXTURE(Stored, "an input is spared that has the name of a report, a page or a drawing") {
    const std::string model = read_file(classifier);
    test::check_failure(run(put("a.html", model), {"train", pictures, "-o", at("a")}), 1,
                        {"an input"});
    test::check_failure(run(put("page/index.html", model),
                            {"explain", blue, "-o", at("page/missing/.."), "--steps", "0"}),
                        1, {"an input"});
    test::check_failure(
        run(put("6.detected.png", read_file(detector)), {"detect", blue, "--draw", folder.path}), 1,
        {"an input"});
    CHECK((read_file(at("6.detected.png")) == read_file(detector)));
}

TEST_CASE_FIXTURE(Stored, "links that came with a data set lead no write out of its folder") {
    const std::string boxes = put_boxes(), outside = put("outside", "kept");
    for (const char* name : {"left.detected.png", "m.samples.jpg", "m.html", "m.glassnet-scratch"})
        fs::create_symlink(outside, fs::path(boxes) / name);
    CHECK(run(detector, {"detect", at("boxes/left.png"), "--draw", boxes}).status == 0);
    const test::Outcome trained = run(detector, {"train", boxes, "-o", at("boxes/m"), "--epochs",
                                                 "1", "--size", "32", "--cache", "0"});
    CHECK_MESSAGE(trained.status == 0, trained.err);
    CHECK(read_file(outside) == "kept");
}

TEST_CASE_FIXTURE(Stored, "a full disk or a kill during a command's write changes no file") {
    const std::string model = at("out/model.safetensors");
    const std::vector<std::vector<std::string>> commands = {
        {"teach", pictures, "--model", classifier, "-o", model},
        {"train", pictures, "--model", classifier, "--epochs", "1", "-o", model},
        {"evaluate", pictures, "--model", classifier, "--calibrate", model},
        {"export", classifier, "-o", put("out/model.onnx", "old")},
        {"detect", blue, "--model", detector, "--draw", at("out")}};
    put("out/model.safetensors", read_file(taught));
    put("out/6.detected.png", "old");
    const auto before = visible_files(at("out"));
    for (const std::vector<std::string>& words : commands) {
        INFO(words[0]);
        // Past 512 bytes a write fails if the signal is ignored, and else the signal kills.
        const test::Outcome full = test::run_glassnet(words, {}, "", "-f 1; trap '' XFSZ");
        test::check_failure(full, 1, {"cannot write it"});
        CHECK(full.err.find(".partial") == std::string::npos);
        const int killed = test::run_glassnet(words, {}, "", "-f 1").status;
        CHECK((killed == -1 || killed == 128 + SIGXFSZ));
        CHECK((visible_files(at("out")) == before));
    }
}
