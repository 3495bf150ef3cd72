#include <chrono>
#include <cstdio>
#include <thread>

#include <cli/drawing/picture_writer.hpp>
#include <glassnet/io/classifier_model.hpp>
#include <glassnet/io/image_file.hpp>

#include "../cli/run.hpp"
#include "../detect/models.hpp"

using namespace glassnet;

namespace {

/// A folder with a picture of 800 x 400, and a detector that finds one stop sign in any picture.
struct DetectFixture {
    test::TemporaryFolder folder;
    std::string model = folder / "model.safetensors", picture = folder / "street.png";

    DetectFixture() {
        save_model(model, test::scripted_detector(test::coco_labels(), 13));
        cli::write_picture(picture, Image(800, 400));
    }

    test::Outcome detect(std::vector<std::string> words, const std::string& input = "") const {
        write_file(folder / "input", input);
        words.insert(words.begin(), {"detect", "--model", model});
        return test::run_glassnet(words, {}, "<" + test::shell_word(folder / "input"));
    }
};

std::string ppm_frame(int width, int height) {
    return "P6\n" + std::to_string(width) + " " + std::to_string(height) + "\n255\n" +
           std::string(std::size_t{3} * width * height, 'x');
}

}  // namespace

TEST_CASE_FIXTURE(DetectFixture, "detect prints names, scores and boxes in pixels") {
    const test::Outcome text = detect({picture});
    CHECK(text.status == 0);
    CHECK(text.err.empty());
    CHECK(text.out == picture + "\n  0.75  stop sign       x 100, y 100, w 400, h 200\n");
    CHECK(detect({picture, "--plain"}).out == text.out);

    const nlohmann::json line = detect({picture, "--json"}).json().at(0);
    CHECK(line["file"] == picture);
    REQUIRE(line["detections"].size() == 1);
    const nlohmann::json& found = line["detections"][0];
    CHECK(found["id"] == 13);
    CHECK(found["label"] == "stop sign");
    CHECK(found["score"].get<double>() == doctest::Approx(0.75));
    const std::vector<double> box = found["box"], expected = {100, 100, 400, 200};
    for (int i = 0; i < 4; ++i) CHECK(box.at(i) == doctest::Approx(expected[i]));
}

TEST_CASE_FIXTURE(DetectFixture, "an empty result states its limit") {
    CHECK(detect({picture, "--min-score", "0.8"}).out ==
          picture + "\n  nothing found above 0.80\n");
    test::check_words(detect({picture, "--min-score", "0.999"}).out, {"above 0.999\n"});
    CHECK(detect({picture, "--min-score", "0.8", "--json"}).json().at(0)["detections"].empty());
    save_model(model, test::scripted_detector({"ball"}, 0));
    test::check_words(detect({picture}).out, {"nothing found above 0.30\n"});
}

TEST_CASE_FIXTURE(DetectFixture, "each limit has its own option") {
    save_model(model, test::random_detector({"a", "b", "c"}));
    const auto count = [&](std::vector<std::string> words) {
        words.insert(words.end(), {picture, "--json"});
        return detect(words).json().at(0)["detections"].size();
    };
    CHECK(count({"--max-count", "3"}) == 3);
    CHECK(count({"--max-overlap", "0.1"}) < count({}));
    CHECK(count({"--class-blind"}) < count({"--max-overlap", "0.5"}));
    test::check_failure(detect({picture, "--min-score", "30"}), 2, {"min-score"});
}

TEST_CASE_FIXTURE(DetectFixture, "a bad picture is named, and the rest are done and drawn") {
    std::filesystem::create_directory(folder / "more");
    cli::write_picture(folder / "more/street.png", Image(400, 400));
    write_file(folder / "more/broken.jpg", "no picture");
    const std::string before = read_file(picture);

    const test::Outcome outcome = detect({folder.path, "--draw", folder.path, "--json"});
    test::check_failure(outcome, 1, {"broken.jpg"});
    const std::vector<nlohmann::json> lines = outcome.json();
    REQUIRE(lines.size() == 2);
    for (const nlohmann::json& line : lines) {
        const Image input = read_image(line["file"].get<std::string>());
        const Image drawn = read_image(line["drawing"].get<std::string>());
        CHECK(drawn.width == input.width);
        CHECK(drawn != input);
    }
    CHECK(read_file(picture) == before);
    test::check_failure(detect({picture, "--draw", picture}), 1, {"street.png", "folder"});
}

TEST_CASE_FIXTURE(DetectFixture, "a second run does not draw on the first one's drawings") {
    const std::vector<std::string> words = {folder.path, "--draw", folder.path, "--json"};
    const test::Outcome first = detect(words), second = detect(words);
    CHECK(second.status == 0);
    CHECK(second.out == first.out);
    test::check_words(second.err, {"passed over 1 earlier drawing"});
    const std::string drawing = folder / "street.detected.png";
    CHECK(detect({drawing, "--draw", folder.path, "--json"}).json().size() == 1);
}

TEST_CASE_FIXTURE(DetectFixture, "a stream gets one line for each frame, in order") {
    std::string stream;
    for (int i = 1; i <= 30; ++i) stream += ppm_frame(8 * i, 8);
    const test::Outcome outcome = detect({"-", "--json", "--threads", "3"}, stream);
    CHECK(outcome.status == 0);
    const std::vector<nlohmann::json> lines = outcome.json();
    REQUIRE(lines.size() == 30);
    for (int i = 1; i <= 30; ++i) {
        CHECK(lines[i - 1]["frame"] == i);
        CHECK(lines[i - 1]["detections"][0]["box"][0].get<double>() == doctest::Approx(i));
    }

    const test::Outcome cut =
        detect({"-", "--draw", folder / "new/out"}, ppm_frame(8, 8) + "P6 8 8 255 abc");
    CHECK(cut.out == "frame 1: 0.75  stop sign  x 1, y 2, w 4, h 4\n");
    test::check_failure(cut, 1, {"frame 2", "cut off"});
    CHECK(std::filesystem::exists(folder / "new/out/frame-000001.detected.jpg"));
    test::check_failure(detect({"-"}), 1, {"no frames", "ffmpeg"});
    test::check_failure(detect({"-", picture}), 2, {"either"});
}

TEST_CASE_FIXTURE(DetectFixture, "a frame is answered before the next one comes") {
    write_file(folder / "out", "");
    const std::string command = test::shell_word(GLASSNET_COMMAND) +
                                " detect - --threads 2 --model " + test::shell_word(model) + " >" +
                                test::shell_word(folder / "out");
    std::FILE* camera = popen(command.c_str(), "w");
    REQUIRE(camera);
    for (const char* answer : {"frame 1:", "frame 2:"}) {
        std::fputs(ppm_frame(8, 8).c_str(), camera);
        std::fflush(camera);
        const auto answered = [&] {
            return read_file(folder / "out").find(answer) != std::string::npos;
        };
        for (int tries = 0; tries < 3000 && !answered(); ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        CHECK(answered());
    }
    CHECK(pclose(camera) == 0);
}

TEST_CASE_FIXTURE(DetectFixture, "the wrong command for a model names the right one") {
    test::check_failure(test::run_glassnet({"classify", picture, "--model", model}), 1,
                        {"glassnet detect"});
    save_model(model, ClassifierModel{MobileNetV2<>(1, {.width = 0.1}), {}, {"cat"}, ""});
    test::check_failure(detect({picture}), 1, {"glassnet classify"});
}

TEST_CASE_FIXTURE(DetectFixture, "the summary counts named classes and anchors") {
    test::check_words(test::run_glassnet({"summary", model}).out, {"80 classes", "42 anchors"});
}
