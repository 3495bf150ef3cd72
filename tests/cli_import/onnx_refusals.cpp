#include <protozero/pbf_writer.hpp>

#include "../support/mutation.hpp"
#include "onnx_graphs.hpp"

using namespace glassnet;
using test::many_times;
using test::OnnxGraph;
namespace ox = test::ox;

namespace {

std::string proto_field(unsigned number, const std::string& content) {
    std::string bytes;
    protozero::pbf_writer(bytes).add_bytes(number, content);
    return bytes;
}

std::string proto_field(unsigned number, std::int64_t value) {
    std::string bytes;
    protozero::pbf_writer(bytes).add_int64(number, value);
    return bytes;
}

std::string onnx_file(const std::string& graph) {
    return proto_field(1, 7) + proto_field(7, graph) + proto_field(8, proto_field(2, 13));
}

/// An initialiser called "w", of floats unless `rest` says otherwise.
std::string onnx_tensor(std::int64_t count, const std::string& rest) {
    return proto_field(5, proto_field(1, count) + proto_field(2, 1) + proto_field(8, "w") + rest);
}

std::string external_tensor(const std::string& location, const std::string& offset) {
    return onnx_tensor(1,
                       proto_field(14, 1) +
                           proto_field(13, proto_field(1, "location") + proto_field(2, location)) +
                           proto_field(13, proto_field(1, "offset") + proto_field(2, offset)));
}

void check_unreadable(const std::string& graph, const std::string& reason) {
    test::check_error([&] { test::read_onnx(onnx_file(graph)); }, {reason});
}

}  // namespace

TEST_CASE_FIXTURE(OnnxGraph, "a graph's own scaling and padding become the model's") {
    graph.nodes.push_back({{"unused", "Relu", {"e3"}}, {"unused"}});
    const auto model = std::get<ClassifierModel>(build().model);
    CHECK(model.preprocessing.width == 64);
    CHECK(model.preprocessing.mean == std::array{0.5, 0.5, 0.5});
    CHECK(model.preprocessing.deviation == std::array{0.5, 0.5, 0.5});
    CHECK(model.network.backbone.config.padding == Padding::same);
    CHECK(model.network.classifier.bias.value[2] == 0.125F);
}

TEST_CASE("a node that would change the answer is refused by name") {
    for (const auto& [name, op] :
         std::map<std::string, std::string>{{"e4r", "Relu"},
                                            {"scores", "Sigmoid"},
                                            {"pool", "MaxPool"},
                                            {"a2", "Mul"},
                                            {"dropout", "com.example.Dropout"},
                                            {"dense", "Pow"},
                                            {"pads", "RandomNormalLike"}}) {
        OnnxGraph changed;
        changed[name].op = op;
        changed.check_refusal(name, op);
    }
    struct Change {
        std::string node, key;
        cli::Attribute value;
        std::string reason;
    };
    for (const Change& change :
         std::vector<Change>{{"d5", "dilations", {{2, 2}}, "dilated"},
                             {"d5", "group", {{2}}, "grouped"},
                             {"d5", "strides", {{0, 0}}, "strides"},
                             {"d6", "auto_pad", {{}, {"SAME_LOWER"}}, "another rule"},
                             {"stem", "pads", {{1, 0, 0, 0}}, "padding"},
                             {"padded", "mode", {{}, {"reflect"}}, "zeros"},
                             {"norm", "training_mode", {{1}}, "eval()"},
                             {"pool", "kernel_shape", {{1, 1}}, "whole last feature map"},
                             {"scores", "axis", {{0}}, "classes"},
                             {"dense", "transA", {{1}}, "MatMul"},
                             {"float", "to", {{7}}, "Cast"}}) {
        OnnxGraph changed;
        changed[change.node].attributes[change.key] = change.value;
        changed.check_refusal(change.node, change.reason);
    }
}

TEST_CASE_FIXTURE(OnnxGraph, "other wiring and other constants are refused") {
    SUBCASE("rows for columns") {
        (*this)["planes"].attributes["perm"].numbers = {0, 3, 2, 1};
        check_refusal("stem", "laid out");
    }
    SUBCASE("another limit") {
        (*this)["six"].attributes["value_float"].numbers = {8};
        check_refusal("normr", "0 and 6");
    }
    SUBCASE("a constant for each column") {
        graph.constants["one"] = {{{64, 1}, std::vector<float>(64)}};
        check_refusal("centred", "each channel");
    }
    SUBCASE("a missing shortcut") {
        (*this)["a4"] = {{"a4", "Identity", {"p4"}}, {"a4"}};
        check_refusal("p4", "shortcut");
    }
    SUBCASE("millions of channels from a few bytes") {
        graph.constants["s8x3x3x3"].values = {1'000'001, 1, 1, 1};
        check_refusal("stem", "1,000,000 channels");
    }
    SUBCASE("grey pictures") {
        graph.inputs[0].shape[3] = 1;
        check_refusal("picture", "colour");
    }
    SUBCASE("quantised weights") {
        (*this)["grey"].op = "DequantizeLinear";
        check_refusal("grey", "quantised");
    }
}

TEST_CASE("an ONNX tensor's numbers may be listed, raw or in another file") {
    const auto values = [](const std::string& tensor) {
        return test::read_onnx(onnx_file(tensor)).constants.at("w").values;
    };
    CHECK(values(onnx_tensor(1, proto_field(2, 10) + proto_field(5, 0x3E00))) == std::vector{1.5F});
    CHECK(values(onnx_tensor(1, proto_field(2, 7) + proto_field(7, -2))) == std::vector{-2.0F});
    CHECK(values(external_tensor("data", "4")) == values(onnx_tensor(1, proto_field(9, "5678"))));
    check_unreadable(onnx_tensor(2, proto_field(9, "1234")), "do not fill");
    check_unreadable(external_tensor("data", "5"), "cut off");
    check_unreadable(external_tensor("data", "18446744073709551615"), "cut off");
    check_unreadable(external_tensor("data", "-1"), "offset");
    for (const std::string path : {"../data", "a/../../data", "/data", "..\\data", "C:data"}) {
        check_unreadable(external_tensor(path, "0"), "outside the model's folder");
    }
}

TEST_CASE("the ONNX reader keeps to its limits") {
    check_unreadable(many_times(onnx_tensor(60'000'000, ""), 2), "100,000,000 numbers");
    check_unreadable(many_times(proto_field(1, proto_field(2, "y")), 100'001), "100,000 nodes");
    check_unreadable(many_times(proto_field(5, ""), 100'001), "100,000 tensors");
    check_unreadable(proto_field(1, many_times(proto_field(1, ""), 1'000'001)), "1,000,000 names");
    check_unreadable(proto_field(1, proto_field(2, many_times(std::string(1000, 'y'), 50'001))),
                     "50 MB");
}

TEST_CASE_FIXTURE(OnnxGraph, "damaged ONNX files are read or refused") {
    const std::string valid = read_file(test::tiny_graph_file("classifier.onnx"));
    CHECK(ox::is_onnx_model(valid.substr(0, 100)));
    CHECK_FALSE(ox::is_onnx_model(proto_field(1, 1) + proto_field(2, 7) + proto_field(7, "\1")));
    test::check_error([&] { test::read_onnx(valid.substr(0, 100)); }, {"cut off"});
    const auto import = [&](const std::string& bytes) {
        ox::is_onnx_model(bytes);
        ox::import_model(test::read_onnx(bytes), hints);
    };
    CHECK(test::count_refused_mutations(valid, 150, import) > 120);
}

TEST_CASE("rewired ONNX graphs are built or refused") {
    const OnnxGraph valid;
    const auto& nodes = valid.graph.nodes;
    const int count = static_cast<int>(nodes.size());
    Random random(1);
    // The first and the last nodes are the most varied.
    const auto near_an_end = [&] { return (count - 12 + random.below(24)) % count; };
    int refused = 0;
    for (int round = 0; round < 100; ++round) {
        OnnxGraph changed = valid;
        ox::Node& node = changed.graph.nodes[near_an_end()];
        if (node.input_names.empty() || random.chance(0.5)) {
            node.op = nodes[near_an_end()].op;
        } else {
            node.input_names.back() = nodes[near_an_end()].name;
        }
        try {
            changed.build();
        } catch (const Error&) {
            ++refused;
        }
    }
    CHECK(refused > 70);
}
