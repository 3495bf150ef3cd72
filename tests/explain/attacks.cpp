#include <glassnet/explain/attack.hpp>
#include <glassnet/explain/patch.hpp>
#include <glassnet/vision/pixelate.hpp>

#include "models.hpp"

using namespace glassnet;

TEST_CASE("a magnified change is grey where nothing moved, and stays within a byte") {
    Image before(1, 1), after(1, 1);
    before.pixels = {10, 10, 10};
    after.pixels = {10, 8, 30};
    CHECK(magnified_change(before, after, 15).pixels == std::vector<std::uint8_t>{128, 98, 255});
}

TEST_CASE("the iterated attack reaches random targets within 8 levels" *
          doctest::test_suite("slow")) {
    const auto weights = test::timm_file(), folder = test::shared_data("imagenet/val");
    if (!weights || !folder) return;
    test::FastProbe probe(test::published_model(*weights));
    const std::size_t count = test::environment("GLASSNET_TEST_ALL_ATTACKS").empty() ? 8 : 400;
    int tried = 0, reached = 0;
    for (const Image& photo : test::pictures_in(*folder, count)) {
        const int target = Random(1).stream(tried++).below(1000);
        const Image picture = iterated_attack(probe, photo, {.target = target}).picture;
        CHECK(test::largest_difference(picture, photo) <= 8);
        if (probe.classifier().classify(picture, 1)[0].index == target) ++reached;
    }
    MESSAGE(reached, " of ", tried, " attacks reached their target");
    CHECK(reached >= 0.95 * static_cast<double>(count));
}

TEST_CASE("attacks fool every kind of head and resize" * doctest::test_suite("slow")) {
    const auto weights = test::timm_file(), folder = test::shared_data("flowers/train");
    if (!weights || !folder) return;
    ClassifierModel start = test::published_model(*weights);
    start.preprocessing = start.preprocessing.with_size(96, 128);
    const std::vector<std::filesystem::path> classes = list_folder(*folder).folders;
    const std::vector<std::vector<Image>> flowers = {test::pictures_in(classes[0], 6),
                                                     test::pictures_in(classes[1], 6)};
    for (const Head head : {Head::softmax_layer, Head::nearest_neighbours}) {
        test::FastProbe probe(test::taught_model(start, flowers, head));
        const Attack attack = iterated_attack(probe, flowers[0][0], {.steps = 30});
        CHECK(attack.before.index == 0);
        CHECK(attack.fooled);
        CHECK(!fgsm(probe, flowers[0][0], {.target = 0}).fooled);  // it said so all along
        CHECK(probe.classifier().classify(attack.picture)[0].index == 1);
        start.preprocessing.resize = Resize::tensorflow;
        start.preprocessing.short_side = 0;
    }
}

TEST_CASE("FGSM moves what the network sees by the whole limit, and nothing else") {
    ClassifierModel model = test::tiny_model();
    model.preprocessing.central_fraction = 0.5;
    test::FastProbe probe(model);
    Image grey(80, 60);
    fill_box(grey, {0, 0, 80, 60}, {100, 100, 100});
    const Guess before = probe.classifier().classify(grey)[0];
    const Attack attack = fgsm(probe, grey, {.limit = 3, .lead = 1e9});
    CHECK(attack.steps == 1);
    CHECK(std::abs(attack.picture(30, 40, 1) - 100) == 3);
    CHECK(attack.picture(5, 5, 1) == 100);
    CHECK(largest_change(grey, attack.picture) == 3);
    CHECK(probe.classifier().scores(probe.classifier().embed(attack.picture))[before.index] <
          before.score);

    CHECK_THROWS_AS(fgsm(probe, grey, {.target = 3}), Error);
    CHECK_THROWS_AS(fgsm(probe, grey, {.limit = 0}), Error);
    test::FastProbe lone(test::tiny_model({"only"}));
    CHECK_THROWS_AS(fgsm(lone, grey), Error);
}

TEST_CASE("a patch lands where the network looks, at the size that it was trained at") {
    const Preprocessing steps;
    Image white(90, 90);
    fill_box(white, {0, 0, 90, 90}, {255, 255, 255});
    for (const auto& [width, height] : {std::pair(900, 300), {150, 200}})
        for (const int seed : {1, 2, 3}) {
            const Image picture = with_patch(Image(width, height), white, steps, Random(seed));
            const int mean = mean_colour(resize_and_crop(picture, steps))[0];
            CHECK(std::abs(mean - 255.0 * 90 * 90 / (224 * 224)) < 2);
        }
}

TEST_CASE("a patch from one photo works on others" * doctest::test_suite("slow")) {
    const auto weights = test::timm_file(), folder = test::shared_data("imagenet/val");
    if (!weights || !folder) return;
    test::FastProbe probe(test::published_model(*weights));
    const Preprocessing& steps = probe.classifier().preprocessing();
    const int banana = 954;
    const Image patch =
        train_patch(probe, {resize_and_crop(test::cat_photo(), steps)}, banana, {.steps = 500});
    int tried = 0, fooled = 0;
    for (const Image& photo : test::pictures_in(*folder, 20)) {
        const Image picture = with_patch(photo, patch, steps, Random(tried++));
        if (probe.classifier().classify(picture, 1)[0].index == banana) ++fooled;
    }
    CHECK(fooled >= 12);
}
