#include <set>

#include <cli/annotations/annotation.hpp>

#include "exports.hpp"

using namespace glassnet;
using test::Export;
using test::Names;

namespace {

BoxedPictures one_picture(std::vector<Truth> objects, double width = 0, double height = 0) {
    return {"set", {"ball"}, {{"1.png", "1.png", std::move(objects), width, height, "1.xml"}}};
}

/// Frames of 640 x 480, each with one square of this side; `id_of(i)` is its class.
template <class IdOf>
BoxedPictures frames(int count, double side, const IdOf& id_of) {
    BoxedPictures data{"set", {"ball", "cone", "cube", "flag", "goal"}};
    for (int i = 0; i < count; ++i) {
        const std::string name =
            "frame" + std::to_string(i / 2) + "_jpg.rf." + std::to_string(i) + ".jpg";
        data.examples.push_back({name, name, {{id_of(i), {10, 10, side, side}}}, 640, 480});
    }
    return data;
}

/// The bounds of the red pixels, in fractions.
Box red_bounds(const Image& image) {
    std::vector<double> points;
    for (int y = 0; y < image.height; ++y)
        for (int x = 0; x < image.width; ++x)
            if (image(y, x, 0) > image(y, x, 1) + 100)
                points.insert(points.end(), {1.0 * x, 1.0 * y, x + 1.0, y + 1.0});
    return cli::bounds_of(points).scaled(1.0 / image.width, 1.0 / image.height);
}

}  // namespace

TEST_CASE("doubtful boxes are named with their file, and mended or left out") {
    const BoxedPictures data = fit_boxes(one_picture({{1, {5, 5, 0, 9}},
                                                      {1, {24, 36, -16, -24}},
                                                      {1, test::ball_box},
                                                      {1, {70, 5, 9, 9}},
                                                      {1, {50, 5, 30, 9}}}),
                                         {{64, 48}});
    REQUIRE(data.examples.at(0).objects.size() == 2);
    CHECK(data.examples[0].objects[0].box == test::ball_box);
    test::check_words(test::doubts_of(data), {"1.xml: a box of \"ball\" has no area", "reversed",
                                              "twice", "outside", "past the edge"});
    CHECK(fit_boxes(one_picture({{1, {5, 5, 9, 0}}}), {{64, 48}}).size() == 0);
}

TEST_CASE("boxes follow a picture that was resized after labelling") {
    const BoxedPictures data =
        fit_boxes(one_picture({{1, {16, 24, 32, 48}, false, 400}}, 128, 96), {{64, 48}});
    CHECK(data.examples.at(0).objects.at(0).box == test::ball_box);
    CHECK(data.examples.at(0).objects.at(0).area == 100);
    test::check_words(test::doubts_of(data), {"128 x 96", "64 x 48", "scaled"});
}

TEST_CASE("a box turns with its pixels, in all eight orientations") {
    for (int orientation = 1; orientation <= 8; ++orientation) {
        const Box stored{8, 4, 16, 24};
        const Box seen = red_bounds(upright(test::ball_picture(stored), orientation));
        CHECK(iou(upright(stored.scaled(1.0 / 64, 1.0 / 48), orientation), seen) > 0.999);
    }
}

TEST_CASE("one box that only fits a portrait on its side tells how the whole set was labelled") {
    BoxedPictures data = one_picture({{1, {8, 4, 16, 24}}}, 64, 48);
    const ImageHeader portrait{64, 48, 6};
    CHECK(fit_boxes(data, {portrait}).examples.at(0).objects.at(0).box == Box{8, 4, 16, 24});
    data.examples.push_back(one_picture({{1, {50, 4, 12, 12}}}, 64, 48).examples[0]);
    const BoxedPictures turned = fit_boxes(data, {portrait, portrait});
    CHECK(iou(turned.examples.at(0).objects.at(0).box, {20, 8, 24, 16}) > 0.999);
    test::check_words(test::doubts_of(turned), {"swapped", "turned"});
}

TEST_CASE("missing and empty labels are counted apart, and training asks when they dominate") {
    Export files;
    files.put("classes.txt", "ball");
    files.put_pictures({"train/1.png", "train/2.png", "train/3.png", "train/4.png", "val/1.png"});
    for (const char* name : {"train/1.txt", "train/2.txt", "val/1.txt"})
        files.put(name, test::ball_row);
    files.put("train/3.txt", "\n");
    CHECK(files.prepare(files.read()).train.size() == 4);

    files.put_pictures({"train/5.png"});
    test::check_failure(
        files.train(), 1,
        {"1 with an empty annotation", "2 with no annotation file", "--unlabelled"});
    CHECK(files.prepare(files.read(), {Unlabelled::background}).train.size() == 5);
    CHECK(files.prepare(files.read(), {Unlabelled::skip_missing}).train.size() == 3);
    CHECK(files.prepare(files.read(), {Unlabelled::skip}).train.size() == 2);
    test::check_failure(
        files.train({"--width", "0.35", "--epochs", "1", "--unlabelled", "skip-missing"}), 0,
        {"3 training pictures", "count as background"});
}

TEST_CASE("neighbouring frames and copies are held out together, and no class is lost") {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const BoxedPictures mixed = frames(100, 50, [](int i) { return 1 + i % 5; });
        const std::vector<bool> held = hold_out(mixed, Random(seed));
        int cuts = 0;
        for (int i = 0; i < 100; ++i) cuts += held[i] != held[(i + 1) % 100];
        CHECK(cuts == 2);

        const DetectorData data =
            split_for_training(frames(100, 50, [](int i) { return 1 + i / 20; }), {}, seed);
        for (const int count : data.train.objects_by_class()) CHECK(count >= 10);
        for (const int count : data.validation.objects_by_class()) CHECK(count > 0);
        std::set<std::string> originals;
        for (const std::string& name : test::names_in(data.train))
            originals.insert(original_picture(name));
        for (const std::string& name : test::names_in(data.validation))
            CHECK(!originals.contains(original_picture(name)));
    }
}

TEST_CASE(
    "small objects get a larger input and smaller anchors, and the survey names the smallest") {
    const auto ball = [](int) { return 1; };
    const InputSize for_large = fit_input(ObjectShapes(frames(10, 300, ball)));
    const ObjectShapes small_shapes(frames(10, 20, ball));
    const InputSize input = fit_input(small_shapes);
    CHECK(input.width > 2 * for_large.width);
    CHECK(input.width > input.height);
    const Anchors anchors(fit_anchors(small_shapes, input), input.width, input.height);
    CHECK(anchors.boxes[0].area() * 640 * 480 == doctest::Approx(20 * 20).epsilon(0.4));

    DetectorData data{frames(10, 20, ball), {}, ""};
    test::check_words(Survey(data, anchors, input.width, input.height).remarks.back(),
                      {"no box is too small"});
    data.train.examples[6].objects[0].box = {0, 0, 4, 4};
    test::check_words(Survey(data, anchors, input.width, input.height).remarks.back(),
                      {"1 of 10", "too small", "frame3_"});
}

TEST_CASE("100,000 augmentations give finite targets, and every crop meets the minimum it drew") {
    Random random(3);
    const BoxCoder coder;
    int faults = 0, cropped = 0;
    for (int round = 0; round < 100'000; ++round) {
        const double w = std::pow(10, random.uniform(-5, 0)),
                     h = std::pow(10, random.uniform(-2, 0));
        const std::vector<Truth> objects = {
            {1, {random.uniform(0, 1 - w), random.uniform(0, 1 - h), w, h}},
            {2, {random.uniform(0, 0.5), 0, 0.5, 0.2}}};
        const auto [window, min_cover] = random_window(objects, {}, random);
        cropped += share_inside({0, 0, 1, 1}, window) < 0.9;
        faults += std::fmax(share_inside(objects[0].box, window),
                            share_inside(objects[1].box, window)) < min_cover;
        const std::vector<Truth> seen = seen_through(window, objects);
        faults += std::all_of(seen.begin(), seen.end(), [](const Truth& one) { return one.crowd; });
        for (const Truth& object : seen)
            for (const double target : coder.encode(object.box, {0.2, 0.2, 0.3, 0.3}))
                faults += !is_finite(target);
    }
    CHECK(faults == 0);
    CHECK(cropped > 30'000);
}

TEST_CASE("augmented boxes stay on their objects") {
    const BoxedImage whole{test::ball_picture(), {{1, test::ball_box.scaled(1.0 / 64, 1.0 / 48)}}};
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        BoxedImage sample = augment(whole, 128, 96, {.light = 0}, Random(seed));
        const BoxedImage nothing{Image(50, 96), {}};
        if (seed % 3 == 1) sample = side_by_side(sample, nothing);
        if (seed % 3 == 2) sample = side_by_side(nothing, sample);
        REQUIRE(sample.objects.size() == 1);
        CHECK(iou(sample.objects[0].box, red_bounds(sample.picture)) > 0.85);
    }
}

TEST_CASE("validation pictures that lie among the training data are not trained on") {
    const auto ball = [](int) { return 1; };
    const DetectorData data = split_for_training(frames(10, 50, ball), frames(4, 50, ball), 0);
    CHECK((data.train.size() == 6 && data.validation.size() == 4));
}
