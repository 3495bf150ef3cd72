#include <glassnet/detect/multibox_loss.hpp>
#include <glassnet/fast/inference.hpp>
#include <glassnet/fast/training.hpp>

#include "fixtures.hpp"
#include "models.hpp"

using namespace glassnet;

namespace {

void check_close(const Predictions<float>& found, const Predictions<float>& expected) {
    for (int k = 0; k < 6; ++k) {
        CHECK(test::relative_error(found.levels[k].codes, expected.levels[k].codes) < 1e-4);
        CHECK(test::relative_error(found.levels[k].logits, expected.levels[k].logits) < 1e-4);
    }
}

Tensor<float> all_gradients(const NamedTensors<float>& tensors, const std::string& part) {
    std::vector<float> all;
    for (const NamedTensor<float>& tensor : tensors) {
        if (!tensor.grad || !tensor.name.starts_with(part)) continue;
        all.insert(all.end(), tensor.grad->values.begin(), tensor.grad->values.end());
    }
    return {{static_cast<int>(all.size())}, all};
}

}  // namespace

TEST_CASE("the fast path predicts what the plain one does, on every instruction set") {
    Random random(1);
    for (const int classes : {1, 90}) {
        const SSDLite<> plain =
            test::random_detector(std::vector<std::string>(classes, "a")).network;
        const Tensor<float> pictures = test::random_tensor({2, 37, 70, 3}, random);
        const Predictions<float> expected = plain.forward(pictures);
        for (const fast::Isa isa : fast::supported_isas()) {
            const fast::Inference path(RunOptions{.threads = classes == 1 ? 1 : 3}, isa);
            check_close(SSDLite<fast::Inference>(plain, path).forward(pictures), expected);
        }
    }
}

TEST_CASE("the fast path's training step gives the plain one's gradients") {
    Random random(2);
    SSDLite<> plain = test::random_detector({"a", "b"}).network;
    SUBCASE("with everything learning") {}
    SUBCASE("with the backbone frozen beyond the tap") { plain.backbone.frozen_parts = 16; }
    // Statistics of a few pixels would magnify rounding errors; the finest level has enough.
    for (BatchNorm<float>* norm : plain.norms()) norm->frozen = true;
    plain.box_heads[0].depthwise.norm.frozen = plain.class_heads[0].depthwise.norm.frozen = false;
    SSDLite<fast::Training> quick(plain, fast::Training(RunOptions{.threads = 2}));

    const Tensor<float> pictures = test::random_tensor({2, 48, 65, 3}, random);
    const MultiboxLoss<float> loss{Anchors(plain.anchor_config, 65, 48), 0.05, {1000, 1000}};
    const auto step = [&]<class Path>(SSDLite<Path>& network) {
        typename SSDLite<Path>::Saved saved;
        MultiboxLoss<float>::Saved targets;
        Predictions<float> y = network.forward(pictures, saved);
        loss.forward(y, {{{1, {.1, .2, .5, .6}}}, {{2, {.5, .5, .3, .4}}}}, targets);
        network.backward(saved, loss.backward(y, targets));
        return y;
    };
    check_close(step(quick), step(plain));
    for (const char* part : {"backbone", "extras", "box_heads", "class_heads"}) {
        CAPTURE(part);
        const Tensor<float> expected = all_gradients(plain.tensors(), part);
        CHECK(expected != Tensor<float>(expected.shape));
        CHECK(test::relative_error(all_gradients(quick.tensors(), part), expected) < 1e-3);
    }

    // The trained network goes back to the other two paths.
    check_close(SSDLite<>(quick, Plain<float>()).forward(pictures), plain.forward(pictures));
    check_close(SSDLite<fast::Inference>(quick, fast::Inference()).forward(pictures),
                plain.forward(pictures));
}
