#include <glassnet/explain/preprocess_backward.hpp>
#include <glassnet/explain/saliency.hpp>

#include "models.hpp"

using namespace glassnet;

namespace {

Tensor<float> as_tensor(const Plane<float>& map) { return {{map.height, map.width}, map.values}; }

/// The heads of tests/reference/generate_torch_explain.py.
ClassifierModel with_reference_head(ClassifierModel model, Head head, const Tensor<float>& rows) {
    if (head == Head::dense) return model;
    model.head = head;
    model.labels = {"even", "odd"};
    model.network.classifier = Dense<float>(1280, 2);
    std::copy_n(rows.data(), 2 * 1280, model.network.classifier.weight.value.data());
    model.examples.fingerprints = rows;
    for (int n = 0; n < rows.rows(); ++n) model.examples.labels.push_back(n % 2);
    return model;
}

}  // namespace

TEST_CASE("saliency and Grad-CAM match PyTorch's under every head" * doctest::test_suite("slow")) {
    const auto weights = test::timm_file(), file = test::reference_file("explain.safetensors");
    if (!weights || !file) return;
    const Safetensors expected = Safetensors::read(*file);
    const ClassifierModel published = test::published_model(*weights);
    const Tensor<float> input = preprocess(test::cat_photo(), published.preprocessing);
    for (const Head head : {Head::dense, Head::softmax_layer, Head::nearest_neighbours}) {
        const std::string name = head_names[static_cast<int>(head)];
        test::FastProbe probe(
            with_reference_head(published, head, expected.tensor<float>("examples")));
        const int label = head == Head::dense ? 285 : 1;
        CAPTURE(name);
        // A value within rounding of one of ReLU6's corners may pass a slope in only one of the
        // two.
        CHECK(test::relative_error(as_tensor(saliency(probe, input, label)),
                                   expected.tensor<float>(name + ".saliency")) < 5e-3);
        CHECK(test::relative_error(as_tensor(grad_cam(probe, input, label)),
                                   expected.tensor<float>(name + ".grad_cam")) < 1e-4);
    }
}

TEST_CASE("a probe's features are the network's, and both paths find one slope at every depth") {
    const ClassifierModel model = test::tiny_model();
    PlainProbe plain(model);
    test::FastProbe quick(model);
    Random random(3);
    const Tensor<float> input = test::random_tensor({2, 24, 33, 3}, random);
    CHECK(plain.features(input) == model.network.backbone.forward(input));
    for (const int part : {0, 1, 7, 17, last_part})
        for (const Activation ending : {Activation::linear, Activation::relu6}) {
            CAPTURE(part);
            const Tensor<float> features = plain.features(input, part, ending);
            CHECK(test::relative_error(quick.features(input, part, ending), features) < 1e-4);
            const Tensor<float> dy = test::random_tensor(features.shape, random);
            const Tensor<float> slope = plain.features_backward(dy);
            CHECK(slope != Tensor<float>(input.shape));
            CHECK(test::relative_error(quick.features_backward(dy), slope) < 1e-3);
        }
    CHECK_THROWS_AS(plain.features(input, 19), Error);
    CHECK_THROWS_AS(saliency(plain, test::random_tensor({1, 24, 33, 3}, random), 3), Error);
}

TEST_CASE("preprocessing's backward pass predicts what a change to the photo does") {
    for (const Resize kind : {Resize::pillow_bicubic, Resize::pillow_bilinear, Resize::tensorflow,
                              Resize::tensorflow_align_corners})
        for (const auto& [width, height] : {std::pair(90, 61), {17, 40}, {1, 1}}) {
            Preprocessing steps = test::tiny_model().preprocessing;
            steps.resize = kind;
            if (!steps.uses_pillow()) steps.short_side = 0;
            Image grey(width, height), changed = test::noise_picture(width, height);
            for (std::uint8_t& byte : grey.pixels) byte = 128;
            for (std::uint8_t& byte : changed.pixels)
                byte = static_cast<std::uint8_t>(64 + byte / 2);

            // With the input's change as its slope, both sums are that change's squared length.
            Tensor<float> dinput = preprocess(changed, steps);
            const Tensor<float> before = preprocess(grey, steps);
            double measured = 0, predicted = 0;
            for (int i = 0; i < dinput.size(); ++i) dinput[i] -= before[i];
            for (const float change : dinput.values) measured += change * change;
            const Tensor<float> dphoto = preprocess_backward(grey, steps, dinput);
            for (int i = 0; i < dphoto.size(); ++i)
                predicted += 1.0 * dphoto[i] * (changed.pixels[i] - 128);
            CAPTURE(width);
            CHECK(predicted / measured == doctest::Approx(1).epsilon(0.002));
        }
}
