#include <glassnet/models/folded_norm.hpp>

#include "graphs.hpp"

using namespace glassnet;
using test::TinyGraph;

TEST_CASE("a classifier's settings come from its graph") {
    const cli::BuiltModel built = TinyGraph("classifier").build();
    const auto& model = std::get<ClassifierModel>(built.model);
    CHECK(model.network.backbone.config == BackboneConfig{0.25, Padding::same, 0.002});
    CHECK(model.preprocessing.width == 96);
    CHECK(model.preprocessing.height == 64);
    CHECK(model.preprocessing.mean == std::array{0.4, 0.5, 0.6});
    CHECK(model.preprocessing.deviation == std::array{0.2, 0.25, 0.5});
    REQUIRE(built.notes.size() == 1);
    test::check_words(built.notes[0], {"does not resize"});

    const BatchNorm<float>& norm = model.network.backbone.stem.norm;
    CHECK(norm.gamma.value[0] == doctest::Approx(2));
    CHECK(norm.beta.value[0] == doctest::Approx(3));
    CHECK(norm.running_mean[0] == 4);
    CHECK(norm.running_variance[0] == 5);
    CHECK_FALSE(is_folded(norm));
    CHECK(is_folded(model.network.backbone.last.norm));
    CHECK_FALSE(is_folded(BatchNorm<float>(8)));
}

TEST_CASE("a detector's resize, scaling, anchors and box coder come from its graph") {
    const DetectorModel model = TinyGraph("detector").detector();
    Preprocessing steps = Preprocessing::tensorflow(96, 64);
    steps.resize = Resize::tensorflow_align_corners;
    steps.mean = {0, 0, 0};
    steps.deviation = {1, 1, 1};
    CHECK(model.preprocessing == steps);
    AnchorConfig anchors{{}, {8, 9, 4, 6}};
    for (int k = 1; k <= 6; ++k) anchors.levels.push_back({{k / 8.0, 1}, {k / 8.0, 4}});
    CHECK(model.network.anchor_config == anchors);
}

TEST_CASE("the order of a graph's nodes makes no difference") {
    TinyGraph graph("detector");
    const DetectorModel model = graph.detector();
    std::reverse(graph.nodes.begin(), graph.nodes.end());
    CHECK(describe(graph.detector()) == describe(model));
}

TEST_CASE("explicit zeros on every side are PyTorch's padding") {
    TinyGraph graph("classifier");
    for (test::tf::Node& node : graph.nodes) {
        if (node.name != "stem" && node.op != "DepthwiseConv2dNative") continue;
        node.attributes["padding"].texts = {"EXPLICIT"};
        node.attributes["explicit_paddings"].numbers = {0, 0, 1, 1, 1, 1, 0, 0};
    }
    CHECK(graph.classifier().network.backbone.config.padding == Padding::symmetric);
    graph["d3"].attributes["padding"].texts = {"SAME"};
    graph.check_refusal("d3", "padding");
}

TEST_CASE("scaling that a graph leaves open must be given") {
    TinyGraph graph("classifier");
    graph["stem"].input_names[0] = "input";
    test::check_error([&] { graph.build(); }, {"does not scale", "--like mobilenet_v2_google"});
    graph.hints.like = &cli::entry_named("mobilenet_v2");
    CHECK(graph.classifier().preprocessing == Preprocessing().with_size(96, 64));
}

TEST_CASE("the first of 1,001 outputs is dropped, unless it has a name") {
    TinyGraph graph("classifier");
    std::vector<std::string>& labels = *graph.hints.labels;
    CHECK(graph.classifier().labels.size() == 1000);
    labels.insert(labels.begin(), "background");
    CHECK(graph.classifier().labels.front() == "tench");
    labels.front() = "unicorn";
    CHECK(graph.classifier().labels.size() == 1001);
    labels.resize(5);
    test::check_error([&] { graph.build(); }, {"1000 classes", "5 labels"});
}

TEST_CASE("a graph without a classifier is a feature extractor") {
    TinyGraph graph("classifier");
    graph.nodes.resize(&graph["pool"] - graph.nodes.data() + 1);
    graph.hints.labels.reset();
    CHECK(graph.classifier().network.classifier.bias.value.size() == 0);
}

TEST_CASE("a detector's labels are never guessed") {
    TinyGraph graph("detector");
    graph.hints.labels = {"???", "a", "???", "c"};
    CHECK(graph.detector().labels == std::vector<std::string>{"a", "", "c"});
    graph.hints.labels = {{"a"}};
    test::check_error([&] { graph.build(); }, {"3 classes", "1 labels"});
    graph.hints.labels_have_ids = true;
    test::check_words(graph.build().notes.at(0), {"ends at id 1 of 3"});
    graph.hints = {.like = &cli::entry_named("ssdlite_coco")};
    test::check_error([&] { graph.build(); }, {"3 classes", "--labels"});
}
