#include <glassnet/explain/explanation_page.hpp>

#include "models.hpp"

using namespace glassnet;

TEST_CASE("an excited picture excites its channel more than a photo does" *
          doctest::test_suite("slow")) {
    const auto weights = test::timm_file();
    if (!weights) return;
    test::FastProbe probe(test::published_model(*weights));
    const Image photo = resize(test::cat_photo(), 64, 64);
    for (const int part : {0, 6, last_part}) {
        const auto response = [&](const Image& picture, int channel) {
            const Tensor<float> input = normalise(picture, probe.classifier().preprocessing());
            return feature_map(probe.features(input, part, Activation::linear), channel).mean();
        };
        const std::vector<Image> pictures = excite(probe, part, {1, 5}, {.size = 64, .steps = 20});
        CAPTURE(part);
        CHECK(response(pictures[0], 1) > response(photo, 1));
        CHECK(response(pictures[0], 1) > response(pictures[1], 1));
        CHECK(response(pictures[1], 5) > response(pictures[0], 5));
    }
}

TEST_CASE("the liveliest channels vary most, whatever their means") {
    const Tensor<float> features({1, 1, 2, 3}, {9, 0, 1, 9, 4, 2});
    CHECK(liveliest_channels(features, 2) == std::vector{1, 2});
    CHECK(feature_map(features, 1).values == std::vector<float>{0, 4});
}

TEST_CASE("a network in use has the same features as a probe, at every depth") {
    test::FastProbe probe(test::tiny_model({"a", "b", "c"}));
    const auto& classifier = probe.classifier();
    const Tensor<float> input = preprocess(test::noise_picture(50, 70), classifier.preprocessing());
    for (int part = 0; part <= last_part; ++part) {
        const Tensor<float> found = features_at(classifier.network().backbone, input, part);
        const Tensor<float> expected = probe.features(input, part);
        REQUIRE(found.shape == expected.shape);
        float furthest = 0;
        for (int i = 0; i < found.size(); ++i)
            furthest = std::fmax(furthest, std::abs(found[i] - expected[i]));
        CHECK(furthest < 1e-3);
    }
}

TEST_CASE("an explanation suits any width and input, and its page keeps labels as text") {
    test::FastProbe probe(test::tiny_model({"<script>", "b", "c"}));
    const Image photo = test::noise_picture(50, 70);
    ExplainOptions options{.label = 0, .excite = {.size = 32, .steps = 2}};
    const Explanation all = explain(probe, photo, options);
    CHECK(all.kernels.size() == 8);
    CHECK(all.excited.size() == 4);
    CHECK(all.saliency.width == 33);
    CHECK(all.grad_cam.height == 24);
    for (const Sweep* changes : {&all.light, &all.blur, &all.distance}) {
        const auto& amounts = changes->amounts;
        const auto unchanged = std::find(amounts.begin(), amounts.end(), 1) - amounts.begin();
        CHECK(changes->pictures.at(unchanged) == all.seen);
        CHECK(changes->pictures.back() != all.seen);
        CHECK(changes->scores[unchanged] == doctest::Approx(all.explained.score));
    }
    const std::string page = html::explanation_page(all, "<script>.png", "<script>");
    CHECK(page.find("<script") == std::string::npos);
    CHECK(page.find("&#60;script&#62;") != std::string::npos);

    options.channels = {{last_part, {1280}}};
    CHECK_THROWS_WITH(explain(probe, photo, options), doctest::Contains("0 to 1279"));
}
