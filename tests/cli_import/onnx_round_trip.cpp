#include <cli/graphs/onnx/export.hpp>
#include <cli/graphs/onnx/writer.hpp>
#include <glassnet/classifier.hpp>

#include "../support/pictures.hpp"
#include "onnx_graphs.hpp"
#include "seeded_models.hpp"

using namespace glassnet;
namespace ox = test::ox;

namespace {

template <class Model>
test::OnnxGraph exported(const Model& model) {
    return {test::read_onnx(ox::write_model(ox::export_model(model))), {}};
}

}  // namespace

TEST_CASE("an exported classifier converts back without options") {
    const Image picture = test::noise_picture(40, 30);
    const auto scores = [&](const ClassifierModel& model) {
        const PlainClassifier classifier(model);
        return Tensor<float>({3}, classifier.scores(classifier.embed(picture)));
    };
    for (const Head head : {Head::dense, Head::softmax_layer, Head::nearest_neighbours}) {
        const ClassifierModel model = test::seeded_classifier({0.1, Padding::same}, head, 1.5);
        const auto back = std::get<ClassifierModel>(exported(model).build().model);
        CHECK(back.labels == model.labels);
        CHECK(back.preprocessing == model.preprocessing);
        CHECK(back.origin == model.origin);
        CHECK(back.head == head);
        CHECK(back.examples.labels == model.examples.labels);
        CHECK(back.examples.familiar_from == model.examples.familiar_from);
        CHECK(test::relative_error(scores(back), scores(model)) < 1e-4);
    }
}

TEST_CASE("folded norms with PyTorch's padding get its epsilon, which timm needs no option for") {
    const ClassifierModel model =
        test::seeded_classifier({0.1, Padding::symmetric}, Head::dense, 1);
    const auto back = std::get<ClassifierModel>(exported(model).build().model);
    CHECK(back.network.backbone.config.epsilon == 1e-5);
}

TEST_CASE("an exported detector converts back, unless it has been changed") {
    const DetectorModel model = test::seeded_detector(Padding::same);
    const test::OnnxGraph valid = exported(model);
    const auto back = std::get<DetectorModel>(valid.build().model);
    CHECK(back.labels == model.labels);
    CHECK(back.preprocessing == model.preprocessing);
    CHECK(back.network.anchor_config == model.network.anchor_config);
    const Tensor<float> x = preprocess(test::noise_picture(40, 30), model.preprocessing);
    const Predictions<float> found = back.network.forward(x), expected = model.network.forward(x);
    for (int k = 0; k < SSDLite<>::level_count; ++k) {
        CHECK(test::relative_error(found.levels[k].codes, expected.levels[k].codes) < 1e-4);
        CHECK(test::relative_error(found.levels[k].logits, expected.levels[k].logits) < 1e-4);
    }

    test::OnnxGraph changed = valid;
    changed["scores"].op = "Softmax";
    changed.check_refusal("scores", "has changed");
    changed = valid;
    changed.graph.constants["anchors.sizes"].values[5] *= 2;
    changed.check_refusal("anchors.sizes", "has changed");
    changed = valid;
    changed.graph.metadata["anchors"] = anchors_to_json({});
    changed.check_refusal("box_heads.0.dense", "has changed");
    changed.graph.metadata["format_version"] = "2";
    test::check_error([&] { changed.build(); }, {"update glassnet"});
}
