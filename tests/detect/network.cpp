#include <algorithm>

#include <glassnet/detect/decode.hpp>
#include <glassnet/detect/multibox_loss.hpp>
#include <glassnet/explain/tensor_check.hpp>
#include <glassnet/models/new_detector.hpp>
#include <glassnet/optim/sgd.hpp>

#include "../support/errors.hpp"
#include "fixtures.hpp"

using namespace glassnet;

namespace {

SSDLite<> untrained_detector(int classes) {
    Backbone<> backbone({.width = 0.1});
    initialise(backbone.tensors(), Random(1));
    // It stands in for a trained backbone and stays frozen, so no block may start out faint.
    for (BatchNorm<float>* norm : backbone.norms()) std::ranges::fill(norm->gamma.value.values, 1);
    return detector_from_backbone(backbone, classes, {}, Random(2));
}

void check_anchor_count(int width, int height, Padding padding) {
    const SSDLite<> network(2, {.width = 0.1, .padding = padding});
    const Predictions<float> y = network.forward(Tensor<float>({1, height, width, 3}));
    CHECK(y.anchors() == Anchors(network.anchor_config, width, height).size());
    CHECK(y.classes() == 2);
    for (int k = 0; k < 6; ++k) {
        CHECK(y.levels[k].codes.shape[1] == grid_cells(height, k));
        CHECK(y.levels[k].codes.shape[2] == grid_cells(width, k));
    }
}

}  // namespace

TEST_CASE("the COCO detector has 4,500,543 parameters and 50,752 running statistics") {
    SSDLite<> network(90);
    CHECK(count_parameters(network.tensors()) == 4'500'543);
    int statistics = 0;
    for (const BatchNorm<float>* norm : network.norms()) statistics += 2 * norm->gamma.value.size();
    CHECK(statistics == 50'752);
}

TEST_CASE("there are as many anchors as predictions at small and odd sizes") {
    check_anchor_count(1, 1, Padding::same);
    check_anchor_count(65, 17, Padding::same);
    check_anchor_count(48, 97, Padding::symmetric);
}

TEST_CASE("there are as many anchors as predictions at the usual sizes" *
          doctest::test_suite("slow")) {
    for (const int size : {160, 300, 320}) check_anchor_count(size, size, Padding::same);
    check_anchor_count(512, 384, Padding::symmetric);
}

TEST_CASE("SSDLite passes the gradient check, from the loss to the pixels" *
          doctest::test_suite("slow")) {
    Random random(4);
    SSDLite<Plain<double>> network(2, {.width = 0.1, .padding = Padding::same});
    test::randomise(network.tensors(), random);
    // On 1 x 1 grids, the statistics of two pictures would leave no slope to check.
    for (BatchNorm<double>* norm : network.norms()) norm->frozen = true;
    network.box_heads[0].depthwise.norm.frozen = network.class_heads[0].depthwise.norm.frozen =
        false;
    Parameter<double> pictures({2, 17, 33, 3});
    pictures.value = test::random_tensor<double>(pictures.value.shape, random);

    // Every anchor is made to count, so that every head has a slope.
    const MultiboxLoss<double> loss{Anchors(network.anchor_config, 33, 17), 0.01, {100, 100}};
    const std::vector<std::vector<Truth>> truths = {{{2, {.3, .2, .4, .6}}}, {}};
    SSDLite<Plain<double>>::Saved saved;
    MultiboxLoss<double>::Saved targets;
    Predictions<double> y;
    const auto forward = [&] {
        y = network.forward(pictures.value, saved);
        return loss.forward(y, truths, targets);
    };
    const auto backward = [&] {
        forward();
        pictures.grad += network.backward(saved, loss.backward(y, targets));
    };

    // The backbone has its own check. Here it is seen on either side of the tap.
    NamedTensors<double> tensors = network.tensors();
    std::erase_if(tensors, [](const NamedTensor<double>& tensor) {
        if (!tensor.name.ends_with("weight")) return true;
        return tensor.name.starts_with("backbone") &&
               !tensor.name.starts_with("backbone.blocks.13");
    });
    tensors.emplace_back("pictures", pictures);
    const GradientReport report = check_tensors(tensors, forward, backward, {.samples = 40});
    CHECK_MESSAGE(report.passed(), to_string(report));
}

TEST_CASE("a new detector keeps the backbone, and starts at 1% with boxes on the anchors") {
    Random random(5);
    Backbone<> backbone({.width = 0.1});
    test::randomise(backbone.tensors(), random);
    SSDLite<> network = detector_from_backbone(backbone, 3);
    CHECK(network.backbone.last.conv.weight.value == backbone.last.conv.weight.value);
    CHECK(network.backbone.stem.norm.running_mean == backbone.stem.norm.running_mean);

    SSDLite<>::Saved saved;
    const auto y = network.forward(test::random_tensor({2, 32, 32, 3}, random), saved);
    const Anchors anchors(network.anchor_config, 32, 32);
    for (int a = 0; a < anchors.size(); ++a) {
        CHECK(sigmoid(y.logits(0, a)[0]) > 0.95);
        CHECK(sigmoid(y.logits(0, a)[2]) < 0.05);
        CHECK(iou(y.box(0, a, anchors), anchors.boxes[a]) > 0.6);
    }
}

TEST_CASE("one call gives a detector other classes, and changes only the class heads") {
    Random random(6);
    SSDLite<> coco(90, {.width = 0.1});
    test::randomise(coco.tensors(), random);
    SSDLite<> two = with_classes(coco, {0, 18});

    const NamedTensors<float> before = coco.tensors(), after = two.tensors();
    REQUIRE(before.size() == after.size());
    for (std::size_t i = 0; i < before.size(); ++i) {
        const std::string& name = before[i].name;
        const bool changes = name.starts_with("class_heads") && name.find("dense") != name.npos;
        CHECK_MESSAGE((*before[i].value != *after[i].value) == changes, name);
    }
    const Tensor<float> picture = test::random_tensor({1, 32, 32, 3}, random);
    const Predictions<float> old = coco.forward(picture), y = two.forward(picture);
    REQUIRE(y.classes() == 2);
    for (int a = 0; a < y.anchors(); ++a) CHECK(y.logits(0, a)[2] == old.logits(0, a)[18]);
    test::check_error([&] { with_classes(coco, {91}); }, {"91"});
    test::check_error([&] { with_classes(coco, {}); }, {"at least one class"});
}

TEST_CASE("one step on pictures without objects lowers the top score") {
    Random random(7);
    SSDLite<> network = untrained_detector(1);
    network.backbone.frozen_parts = Backbone<>::part_count;
    const Tensor<float> pictures = test::random_tensor({4, 32, 32, 3}, random);
    const MultiboxLoss<float> loss{Anchors(network.anchor_config, 32, 32)};
    SSDLite<>::Saved saved;
    const auto top_score = [&](const Predictions<float>& y) {
        float top = 0;
        for (int n = 0; n < 4; ++n) {
            top = std::max(top, decode(y, n, loss.anchors, {"ball"}, {.min_score = 0})[0].score);
        }
        return top;
    };

    Sgd optimiser(network.tensors(), 0.01);
    const Predictions<float> y = network.forward(pictures, saved);
    MultiboxLoss<float>::Saved targets;
    CHECK(loss.forward(y, {{}, {}, {}, {}}, targets) > 0);
    network.backward(saved, loss.backward(y, targets));
    optimiser.step();
    CHECK(top_score(network.forward(pictures, saved)) < top_score(y));
}

TEST_CASE("a detector with a single class learns to find it" * doctest::test_suite("slow")) {
    Random random(8);
    SSDLite<> network = untrained_detector(1);
    network.backbone.frozen_parts = Backbone<>::part_count;
    const Tensor<float> pictures = test::random_tensor({4, 32, 32, 3}, random);
    const MultiboxLoss<float> loss{Anchors(network.anchor_config, 32, 32)};
    const Box ball{0.1, 0.15, 0.3, 0.25};
    Sgd optimiser(network.tensors(), 0.01, {.momentum = 0.5});
    Predictions<float> y;
    for (int step = 0; step < 40; ++step) {
        SSDLite<>::Saved saved;
        MultiboxLoss<float>::Saved targets;
        optimiser.zero_gradients();
        y = network.forward(pictures, saved);
        loss.forward(y, {{{1, ball}}, {}, {}, {}}, targets);
        network.backward(saved, loss.backward(y, targets));
        optimiser.step();
    }
    const std::vector<Detection> found = decode(y, 0, loss.anchors, {"ball"});
    REQUIRE(found.size() == 1);
    CHECK(found[0].id == 1);
    CHECK(iou(found[0].box, ball) > 0.8);
    CHECK(decode(y, 1, loss.anchors, {"ball"}).empty());
}
