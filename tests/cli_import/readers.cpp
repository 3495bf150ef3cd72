#include <cli/graphs/tensorflow/label_map.hpp>
#include <cli/graphs/tensorflow/tfjs_graph.hpp>

#include "../support/mutation.hpp"
#include "graphs.hpp"

using namespace glassnet;
using namespace std::string_literals;
using test::tiny_graph_file;
namespace tf = test::tf;

namespace {

/// The half-precision 1.5 begins in one shard and ends in the other.
struct SmallTfjs {
    std::string json = read_file(tiny_graph_file("model.json"));
    std::map<std::string, std::string> shards = {{"one.bin", "\0\2\5\0"s},
                                                 {"two", "\x3E\2\0\0\0hi\xFE\xFF\xFF\xFF"s}};

    std::vector<tf::Node> read(std::string_view text) const {
        return tf::read_tfjs_graph(text, cli::checkpoint_in_memory("", shards).read);
    }
    void check_refusal(const std::string& reason) const {
        test::check_error([&] { read(json); }, {reason});
    }
};

}  // namespace

TEST_CASE_FIXTURE(SmallTfjs, "both dialects of TensorFlow.js are read, with or without .bin") {
    const tf::Graph graph(read("\xEF\xBB\xBF" + json));
    CHECK(graph[1].value->values == std::vector{-1.0F, 0.0F, 1.5F});
    CHECK(graph[3].value->scalar() == -2);
    const cli::ConvolutionList list = tf::list_convolutions(graph);
    CHECK(list.obstacle.empty());
    CHECK(list.input.takes_bytes);
    CHECK(list.input.width == 8);
    const cli::Convolution& layer = list.convolutions.at(0);
    CHECK(layer.shift == std::vector{1.5});
    CHECK(layer.stride == 2);
    CHECK(layer.activation == Activation::relu6);
}

TEST_CASE_FIXTURE(SmallTfjs, "shards must be there, whole, and inside the folder") {
    shards["two"] += "x";
    check_refusal("1 bytes more");
    shards["two"].resize(9);
    check_refusal("weight \"n\": the shards end");
    shards["two"] = "version https://git-lfs.github.com/spec/v1";
    check_refusal("two.bin: this is a Git LFS pointer");
    shards.erase("two");
    check_refusal("two.bin is missing");
    const std::string valid = json;
    for (const std::string path :
         {"../one", "a/../../one", "/one", R"(..\\one)", "C:one", "x://a"}) {
        json = std::string(valid).replace(valid.find("\"one\"") + 1, 3, path);
        check_refusal("outside the model's folder");
    }
    json = R"({"modelTopology": {"class_name": "Sequential"}})";
    check_refusal("layers model");
    json = R"({"modelTopology":)" + std::string(1000, '[');
    check_refusal("nested");
}

TEST_CASE("a label map gives names by id") {
    const std::string text = read_file(tiny_graph_file("label_map.pbtxt"));
    const std::vector<std::string> names = {"ball", "", "café \"table\" #1"};
    std::string from_windows = "\xEF\xBB\xBF";
    for (const char c : text) from_windows += c == '\n' ? "\r\n" : std::string(1, c);
    for (const std::string& form : {text, from_windows}) {
        CHECK(tf::is_label_map(form));
        CHECK(tf::parse_label_map(form) == names);
    }
    CHECK_FALSE(tf::is_label_map("item\nball\n"));
    for (const auto& [more, reason] :
         std::map<std::string, std::string>{{"item { id: 1 name: 'x' }", "id 1 comes twice"},
                                            {"item { id: 0 name: 'x' }", "count from 1"},
                                            {"item { id: 999999999 name: 'x' }", "100,000"},
                                            {"item { id: 5 name: x }", "quotes"},
                                            {"item { id: 5 name: 'x'", "closing brace"}}) {
        const std::string longer = text + more;
        test::check_error([&] { tf::parse_label_map(longer); }, {reason});
    }
}

TEST_CASE_FIXTURE(SmallTfjs, "damaged files are read or refused") {
    const auto read_json = [&](const std::string& text) {
        tf::list_convolutions(tf::Graph(read(text)));
    };
    CHECK(test::count_refused_mutations(json, 1000, read_json) > 500);
    const std::string labels = read_file(tiny_graph_file("label_map.pbtxt"));
    CHECK(test::count_refused_mutations(labels, 2000, tf::parse_label_map) > 200);

    const cli::Hints hints = test::TinyGraph("detector").hints;
    const auto build = [&](const std::string& bytes) {
        tf::is_frozen_graph(bytes);
        cli::build_model(tf::list_convolutions(tf::Graph(tf::read_frozen_graph(bytes))), hints);
    };
    CHECK(test::count_refused_mutations(read_file(tiny_graph_file("detector.pb")), 150, build) >
          75);
}

TEST_CASE("rewired graphs are built or refused") {
    const test::TinyGraph valid("detector");
    const std::array ops = {"Tile",     "Slice",      "Fill",    "Range",    "Pack",
                            "ConcatV2", "Squeeze",    "Pad",     "Mean",     "MatMul",
                            "Shape",    "ExpandDims", "Reshape", "Transpose"};
    Random random(1);
    const int count = static_cast<int>(valid.nodes.size());
    int refused = 0;
    for (int round = 0; round < 100; ++round) {
        test::TinyGraph graph = valid;
        // Every other change falls on the decoding, where the operations are most varied.
        tf::Node& node = graph.nodes[count - 1 - random.below(round % 2 == 0 ? count : 60)];
        if (node.value) {
            node.value->values[0] = static_cast<float>(random.below(7) - 3);
        } else if (node.input_names.empty() || random.below(2) == 0) {
            node.op = ops[random.below(static_cast<int>(ops.size()))];
        } else {
            node.input_names.back() = graph.nodes[random.below(count)].name;
        }
        try {
            graph.build();
        } catch (const Error&) {
            ++refused;
        }
    }
    CHECK(refused > 50);
}
