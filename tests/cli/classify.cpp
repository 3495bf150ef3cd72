#include <glassnet/classifier.hpp>
#include <glassnet/io/image_file.hpp>

#include "run.hpp"
#include "tiny_model.hpp"

using namespace glassnet;
using test::check_failure;
using test::run_glassnet;

namespace {

/// A folder with a model and one picture.
struct Workplace {
    test::TemporaryFolder folder;
    std::string model = folder / "tiny.safetensors";
    std::string picture = add("noise.ppm", test::noise_picture(0));

    Workplace() { save_model(model, test::tiny_model()); }

    std::string add(const std::string& name, const std::string& bytes) const {
        std::filesystem::create_directories((folder / name).parent_path());
        write_file(folder / name, bytes);
        return folder / name;
    }

    test::Outcome run(std::vector<std::string> words) const {
        words.insert(words.begin() + 1, {"--model", model});
        return run_glassnet(words);
    }
};

}  // namespace

TEST_CASE_FIXTURE(Workplace, "classify and embed print what the library gives, on both paths") {
    const PlainClassifier library = PlainClassifier::load(model);
    const std::vector<Guess> guesses = library.classify(read_image(picture), 2);
    const Tensor<float> embedding({1280}, library.embed(read_image(picture)));
    for (const std::string path : {"--plain", "--precision=fp32"}) {
        const auto answer = run({"classify", picture, "--top", "2", "--json", path}).json().at(0);
        CHECK(answer["file"] == picture);
        REQUIRE(answer["classes"].size() == 2);
        for (int i = 0; i < 2; ++i) {
            CHECK(answer["classes"][i]["index"] == guesses[i].index);
            CHECK(answer["classes"][i]["label"] == guesses[i].label);
            CHECK(std::abs(answer["classes"][i]["score"].get<float>() - guesses[i].score) < 1e-4);
        }
        const auto printed = run({"embed", picture, "--json", path}).json().at(0)["embedding"];
        const Tensor<float> found({1280}, printed.get<std::vector<float>>());
        CHECK(test::relative_error(found, embedding) <= (path == "--plain" ? 0 : 1e-4));
    }
    const test::Outcome text = run({"classify", picture});
    CHECK(text.err.empty());
    test::check_words(text.out, {picture + "\n", "%  ant\n", "%  bee\n", "%  cow\n"});
    const std::string row = run({"embed", picture}).out;
    CHECK(std::count(row.begin(), row.end(), '\t') == 1280);
}

TEST_CASE_FIXTURE(Workplace, "folders are walked in one order on any threads, without strays") {
    std::vector<std::string> expected(40), found;
    for (int i = 0; i < 40; ++i) {
        expected[i] = add("all/frame" + std::to_string(i) + ".PPM", test::noise_picture(i));
    }
    expected.push_back(add("all/below/last.ppm", test::noise_picture(0)));
    for (const std::string stray : {"._frame1.jpg", "Thumbs.db", "clip.MOV", "__MACOSX/a.jpg"}) {
        add("all/" + stray, "no picture");
    }
    const test::Outcome one = run({"classify", folder / "all", "--json", "--threads", "1"});
    CHECK(one.status == 0);
    CHECK(one.err.empty());
    for (const auto& answer : one.json()) found.push_back(answer["file"]);
    CHECK(found == expected);
    CHECK(run({"classify", folder / "all", "--json", "--threads", "3"}).out == one.out);
}

TEST_CASE_FIXTURE(Workplace, "each bad picture is named with its remedy, and the rest are done") {
    add("mixed/a.jpg", "");
    add("mixed/b.png", read_file(test::sample_photo()).substr(0, 5000));
    add("mixed/c.webp", "GIF89a..........................");
    add("mixed/d.jpg", test::lfs_pointer);
    const std::string good = add("mixed/e.ppm", test::noise_picture(1));
    for (const std::string command : {"classify", "embed"}) {
        const test::Outcome outcome = run({command, folder / "mixed", "--json"});
        check_failure(
            outcome, 1,
            {"a.jpg: the file is empty; download or copy it again",
             "b.png: the file is cut off; download or copy it again",
             "c.webp: this is a GIF picture", "JPEG or PNG", "d.jpg: this is a Git LFS pointer",
             "git lfs pull", "4 of 5 pictures failed"});
        REQUIRE(outcome.json().size() == 1);
        CHECK(outcome.json()[0]["file"] == good);
    }
}

TEST_CASE_FIXTURE(Workplace, "a missing path or an empty folder is an error, before any download") {
    add("bare/notes.txt", "");
    const test::Outcome some = run({"classify", folder / "gone.jpg", picture, "--json"});
    check_failure(some, 1, {"gone.jpg: cannot open it"});
    CHECK(some.json().size() == 1);
    const test::Outcome none = run_glassnet({"classify", folder / "bare"});
    check_failure(none, 1, {"bare: there are no pictures"});
    CHECK(none.err.find("download") == std::string::npos);
}

TEST_CASE_FIXTURE(Workplace, "odd file names and labels stay text") {
    const std::string label = "\033[2J\"แมว\"";
    save_model(model, test::tiny_model({label}));
    for (const std::string name :
         {"a, b.ppm", "it's \"x\" $HOME.ppm", "แมว.ppm", "two\nlines.ppm"}) {
        const auto answers = run({"classify", "--json", add(name, read_file(picture))}).json();
        CHECK(answers.at(0)["file"] == (folder / name).string());
        CHECK(answers.at(0)["classes"][0]["label"] == label);
    }
    const std::string latin = add("caf\xE9.ppm", read_file(picture));
    CHECK(run({"classify", "--json", latin}).json().at(0)["file"] ==
          (folder / "caf\uFFFD.ppm").string());

    const test::Outcome text =
        run({"classify", folder / "two\nlines.ppm", add("\033[31m.jpg", ""), "--", "--top"});
    test::check_words(text.out, {"two\\x0alines.ppm\n", "\\x1b[2J\"แมว\""});
    test::check_words(text.err, {"\\x1b[31m.jpg", "--top: cannot open it"});
    CHECK((text.out + text.err).find('\033') == std::string::npos);
}

TEST_CASE_FIXTURE(Workplace, "a model of the wrong kind gets a message that says what to do") {
    const auto with = [&](const std::string& file) {
        return run_glassnet({"classify", picture, "--model", file});
    };
    check_failure(with(add("bare.safetensors", test::tiny_timm_file())), 1,
                  {"bare.safetensors", "glassnet convert"});
    check_failure(
        with(add("boxes", to_safetensors(NamedTensors<float>(), model_metadata("ssdlite")))), 1,
        {"boxes", "glassnet detect"});
    check_failure(with(test::sample_photo()), 1, {"coffee.png", "a PNG picture"});
    check_failure(with(add("lfs", test::lfs_pointer)), 1, {"lfs", "git lfs pull"});
    check_failure(with(add("empty", "")), 1, {"empty", "again"});
    check_failure(with(add("cut", read_file(model).substr(0, 100'000))), 1, {"cut off", "again"});
    check_failure(with(folder.path), 1, {"folder", "glassnet convert"});
    check_failure(with("mobilenet_v9"), 1, {"mobilenet_v9", "mobilenet_v2"});

    save_model(model, test::tiny_model({}));
    check_failure(with(model), 1, {"feature extractor", "glassnet embed"});
    CHECK(run({"embed", picture}).status == 0);
}

TEST_CASE_FIXTURE(Workplace, "output that cannot be written is an error") {
    if (!std::filesystem::exists("/dev/full")) return test::skip("this system has no /dev/full");
    check_failure(run_glassnet({"embed", picture, picture, "--model", model}, {}, ">/dev/full"), 1,
                  {"cannot write the output"});
}

TEST_CASE_FIXTURE(Workplace, "bench times a pass and a training step, and names the kernels") {
    const auto pass = run_glassnet({"bench", "--model", model, "--runs=3", "--json"},
                                   {{"GLASSNET_ISA", "portable"}})
                          .json()
                          .at(0);
    CHECK(pass["median_ms"] > 0);
    CHECK(pass["median_ms"] >= pass["fastest_ms"]);
    CHECK(pass["isa"] == "portable");
    const auto step = run({"bench", "--train", "--batch=4", "--runs=1", "--json"}).json().at(0);
    CHECK(step["median_ms"] > 0);
    CHECK(step["batch"] == 4);
    test::check_words(run({"bench", "--plain", "--runs=1"}).out, {"[1, 32, 32, 3]", "plain"});
    test::check_words(
        run({"bench", "--size=40", "--height=33", "--precision=int16", "--runs=1"}).out,
        {"[1, 33, 40, 3]", "int16"});
}

TEST_CASE_FIXTURE(Workplace, "bench --layers lists each part, and their work adds up") {
    const auto lines = run({"bench", "--layers", "--runs=2", "--json"}).json();
    REQUIRE(lines.size() == 23);  // 21 parts, their sum, and the usual line
    CHECK(lines[17]["part"] == "block 16");
    std::int64_t multiply_adds = 0;
    for (int part = 0; part < 21; ++part) multiply_adds += lines[part]["multiply_adds"].get<int>();
    CHECK(lines[21]["multiply_adds"] == multiply_adds);
    CHECK(lines[21]["share_of_peak"] > 0);
}
