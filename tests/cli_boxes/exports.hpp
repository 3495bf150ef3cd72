#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <string>
#include <vector>

#include <cli/annotations/box_data_set.hpp>
#include <cli/drawing/picture_writer.hpp>
#include <glassnet/detector_trainer.hpp>
#include <glassnet/io/image_file.hpp>

#include "../cli/run.hpp"
#include "../support/data.hpp"
#include "../support/errors.hpp"

namespace glassnet::test {

using Names = std::vector<std::string>;

/// Where the ball is in every picture of 64 x 48, and how each format says so.
inline constexpr Box ball_box = {8, 12, 16, 24};
inline constexpr const char* ball_row = "0 0.25 0.5 0.25 0.5\n";

inline std::string voc_file(const std::string& name = "ball", const Box& box = ball_box,
                            const std::string& more = "") {
    const auto element = [](const std::string& tag, double value) {
        return "<" + tag + ">" + json_number(value) + "</" + tag + ">";
    };
    return "<annotation>" + more + "<object><name>" + name + "</name><bndbox>" +
           element("xmin", box.x + 1) + element("ymin", box.y + 1) + element("xmax", box.right()) +
           element("ymax", box.bottom()) + "</bndbox></object></annotation>";
}

/// One ball in each picture. `categories` must have an id 1.
inline std::string coco_file(const Names& files,
                             const std::string& categories = R"([{"id":1,"name":"ball"}])",
                             int width = 64, int height = 48) {
    nlohmann::json file = {{"categories", nlohmann::json::parse(categories)}};
    for (const std::string& name : files) {
        const std::size_t id = file["images"].size();
        file["images"].push_back(
            {{"id", id}, {"file_name", name}, {"width", width}, {"height", height}});
        file["annotations"].push_back(
            {{"image_id", id}, {"category_id", 1}, {"bbox", {8, 12, 16, 24}}});
    }
    return file.dump();
}

/// A red box on black.
inline Image ball_picture(const Box& box = ball_box) {
    Image image(64, 48);
    fill_box(image,
             {static_cast<int>(box.x), static_cast<int>(box.y), static_cast<int>(box.w),
              static_cast<int>(box.h)},
             {255, 0, 0});
    return image;
}

/// A labelling tool's export, in the folder "set" of a temporary one.
struct Export {
    TemporaryFolder folder;
    std::filesystem::path set = folder / "set";
    std::string notes;
    Monitor monitor = {.note = [this](const std::string& text) { notes += text + "\n"; }};

    void put(const std::string& name, const std::string& content) const {
        const std::filesystem::path file = (set / from_utf8(name)).lexically_normal();
        std::filesystem::create_directories(file.parent_path());
        write_file(file, content);
    }

    void put_pictures(const Names& names) const {
        const std::string bytes = cli::encode_png(ball_picture());
        for (const std::string& name : names) put(name, bytes);
    }

    /// `part` and `images` are relative to the set.
    cli::BoxDataSet read(const std::string& part = "", const std::string& images = "") const {
        const cli::DataSource source(set / part);
        const std::optional<cli::BoxLayout> layout = cli::find_box_layout(source.path());
        if (!layout) throw Error("no boxes were recognised");
        return cli::read_box_data_set(source, *layout, images.empty() ? "" : set / images, monitor);
    }

    DetectorData prepare(const cli::BoxDataSet& data, const PrepareOptions& options = {}) const {
        const PlainDetectorTrainer trainer(read_image, {.threads = 1}, monitor);
        return trainer.prepare(data.train, data.validation, options);
    }

    std::string model() const { return folder / "out/model.safetensors"; }

    /// One quick epoch from random weights, unless `more` says otherwise.
    Outcome train(const Names& more = {"--width", "0.35", "--epochs", "1"},
                  const std::string& part = "") const {
        Names words = {"train", set / part,  "-o", model(), "--size",
                       "32",    "--threads", "1",  "--json"};
        words.insert(words.end(), more.begin(), more.end());
        return run_glassnet(words);
    }
};

inline Names names_in(const BoxedPictures& data) {
    Names names;
    for (const BoxedExample& example : data.examples) names.push_back(example.name);
    return names;
}

inline std::string doubts_of(const BoxedPictures& data) {
    std::string text;
    for (const std::string& doubt : data.doubts) text += doubt + "\n";
    return text;
}

/// Checks that every picture has one box, of the class "ball", and that it lies on the red pixels.
inline void check_balls(const BoxedPictures& data) {
    REQUIRE(data.size() > 0);
    for (const BoxedExample& example : data.examples) {
        REQUIRE(example.objects.size() == 1);
        CHECK(data.classes.at(example.objects[0].id - 1) == "ball");
        CHECK(iou(example.objects[0].box, ball_box) > 0.999);
    }
}

}  // namespace glassnet::test
