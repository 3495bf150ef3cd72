#include "graphs.hpp"

using namespace glassnet;
using test::TinyGraph;

TEST_CASE("another classifier is refused with the first node that does not fit") {
    TinyGraph graph("classifier");
    // Each fault lies before the last, and so takes its place in the message.
    graph["scores"].op = "Sigmoid";
    graph.check_refusal("scores", "no Sigmoid");
    graph["d15"].attributes["dilations"].numbers = {1, 2, 2, 1};
    graph.check_refusal("d15", "dilated");
    graph["sum14"].op = "Identity";
    graph["sum14"].input_names = {"p14/add"};
    graph.check_refusal("p14", "shortcut");
    graph["d13"].attributes["strides"].numbers = {1, 1, 1, 1};
    graph.check_refusal("d13", "with stride 2");
    graph["e9/relu"].op = "Relu";
    graph.check_refusal("e9/relu", "no Relu");
    graph["d8/relu"].op = "Identity";
    graph.check_refusal("d8", "no ReLU6 follows");
    graph["d7/w"].value = {{5, 5, 96, 1}, std::vector<float>(2400)};
    graph.check_refusal("d7", "5x5 depthwise");
    graph["sum5"].op = "Mul";
    graph.check_refusal("sum5", "no Mul");
    graph["d4"].input_names[0] = "e4/add";
    graph.check_refusal("d4", "middle of a layer");
    graph["e1/w"].op = "VariableV2";
    graph.check_refusal("e1/w", "freeze the graph");
    graph["norm"].attributes["is_training"].numbers = {1};
    graph.check_refusal("norm", "for inference");
    graph["stem"].attributes["data_format"].texts = {"NCHW"};
    graph.check_refusal("stem", "NCHW");
}

TEST_CASE("a pool over part of the map, and a layer too many, are refused") {
    TinyGraph graph("classifier");
    graph["pool"].attributes["ksize"].numbers = {1, 2, 2, 1};
    graph.check_refusal("pool", "whole last feature map");
    graph.nodes.push_back(graph["e5"]);
    graph.nodes.back().name = "branch";
    graph.check_refusal("branch", "too many");
}

TEST_CASE("another detector is refused") {
    TinyGraph graph("detector");
    SUBCASE("softmax scores") {
        graph["sigmoid"].op = "Softmax";
        test::check_error([&] { graph.build(); }, {"no sigmoid"});
    }
    SUBCASE("no background") {
        graph["scores/begin"].value->values = {0, 0, 0};
        graph.check_refusal("scores", "background");
    }
    SUBCASE("an anchor off its cell") {
        graph["anchors"].value->values[4 * 7] += 0.01F;
        graph.check_refusal("corners", "anchor 7");
    }
    SUBCASE("another way to decode") {
        graph["Exp"].op = "Sqrt";
        test::check_error([&] { graph.build(); }, {"does not fit"});
    }
    SUBCASE("no decoding") {
        graph.nodes.pop_back();
        graph.check_refusal("boxes", "anchors are unknown");
    }
    SUBCASE("levels in another order") {
        std::swap(graph["classes"].input_names[3], graph["classes"].input_names[4]);
        graph.check_refusal("classes4/d", "class_heads.3.depthwise");
    }
    SUBCASE("full SSD's heads") {
        graph["boxes0/d"].op = "Conv2D";
        graph.check_refusal("boxes0/d", "box_heads.0.depthwise is a 3x3 depthwise");
    }
    SUBCASE("TensorFlow 2's resize") {
        graph["resize"].attributes["half_pixel_centers"].numbers = {1};
        graph.check_refusal("resize", "TensorFlow 2");
    }
}

TEST_CASE("odd wiring, long chains and huge constants end in an error") {
    TinyGraph graph("classifier");
    const auto chain = [&](const std::string& op, int length) {
        for (int i = 0; i < length; ++i) {
            graph.add("n" + std::to_string(i), op, {i ? "n" + std::to_string(i - 1) : "stem/w"});
        }
        graph["stem"].input_names[1] = graph.nodes.back().name;
    };
    SUBCASE("identities") {
        chain("Identity", 201);
        graph.check_refusal("stem", "200");
    }
    SUBCASE("a constant that is computed from itself") {
        chain("Neg", 2);
        CHECK_NOTHROW(graph.build());
        graph["n0"].input_names = {"n1"};
        test::check_error([&] { graph.build(); }, {"200 steps"});
    }
    SUBCASE("a layer that feeds an earlier one") {
        graph["sum4"].input_names[0] = "sum5";
        graph.check_refusal("sum4", "loop");
    }
    SUBCASE("a fill") {
        graph.add("sizes", "Const", {});
        graph["sizes"].value = {{2}, {9000, 9000}};
        graph.add("fill", "Fill", {"sizes", "e1/add/y"});
        graph["stem"].input_names[1] = "fill";
        graph.check_refusal("fill", "too many numbers");
    }
    SUBCASE("a second shortcut") {
        graph.add("again", "Add", {"sum5", "sum4"});
        graph["e6"].input_names[0] = "again";
        graph.check_refusal("again", "no Add");
    }
    SUBCASE("a missing node") {
        graph["d2"].input_names[1] = "gone";
        graph.check_refusal("d2", "gone");
    }
}

TEST_CASE("a graph has at most 100,000 nodes") {
    std::string empty_nodes;
    for (int i = 0; i <= 100'000; ++i) empty_nodes += {'\n', '\0'};
    test::check_error([&] { test::tf::read_frozen_graph(empty_nodes); }, {"100,000 nodes"});
}
