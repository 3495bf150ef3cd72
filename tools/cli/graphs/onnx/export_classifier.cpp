// The steps of `BasicClassifier::scores`, as nodes.

#include <algorithm>
#include <utility>

#include <glassnet/learn/nearest_neighbours.hpp>

#include "draft.hpp"
#include "export.hpp"

namespace glassnet::cli::onnx {
namespace {

/// x / sqrt(sum x^2), spelt as converters know it, so that runtimes can fuse it.
std::string add_unit_length(Draft& draft, const std::string& x) {
    draft.add("unit.squares", "Mul", {x, x});
    draft.add("unit.sum", "ReduceSum", {"unit.squares"}, {{"axes", {1}}, {"keepdims", {1}}});
    draft.add("unit.above_zero", "Max", {"unit.sum", draft.scalar("unit.least", 1e-12)});
    draft.add("unit.length", "Sqrt", {"unit.above_zero"});
    draft.add("unit.factor", "Reciprocal", {"unit.length"});
    return draft.add("unit", "Mul", {x, "unit.factor"});
}

/// The weight is [out, in].
std::string add_gemm(Draft& draft, const std::string& name, const std::string& x,
                     const Tensor<float>& weight, std::vector<float> bias) {
    const int out = weight.shape[0];
    return draft.add(name, "Gemm",
                     {x, draft.floats(name + ".weight", {out, weight.shape[1]}, weight.values),
                      draft.floats(name + ".bias", {out}, std::move(bias))},
                     {{"transB", {1}}});
}

/// Each of the nearest examples gives its class max(0, similarity) + 1e-6. Returns the shares.
std::string add_vote(Draft& draft, const std::string& name, const StoredExamples& examples,
                     int classes) {
    const int count = static_cast<int>(examples.labels.size());
    const int k = (std::min)(NearestNeighbours().k, count);
    std::vector<float> ballots(count_of({count, classes}));
    for (int n = 0; n < count; ++n) ballots[n * classes + examples.labels[n]] = 1;

    draft.add("nearest", "TopK", {"examples", draft.integers("nearest.count", {k})},
              {{"axis", {1}}});
    draft.model.nodes.back().output_names.emplace_back("nearest.places");
    draft.add("vote.similarities", "Relu", {"nearest"});
    draft.add("vote.weights", "Add", {"vote.similarities", draft.scalar("vote.least", 1e-6)});
    draft.add(
        "vote.chosen", "Gather",
        {draft.floats("vote.ballots", {count, classes}, std::move(ballots)), "nearest.places"},
        {{"axis", {0}}});
    draft.add("vote.rows", "Reshape", {"vote.chosen", draft.integers("vote.shape", {k, classes})});
    draft.add("vote.sums", "MatMul", {"vote.weights", "vote.rows"});
    draft.add("vote.total", "ReduceSum", {"vote.weights"}, {{"axes", {1}}, {"keepdims", {1}}});
    return draft.add(name, "Div", {"vote.sums", "vote.total"});
}

void add_scores(Draft& draft, const std::string& x, const ClassifierModel& model) {
    const int classes = static_cast<int>(model.labels.size());
    const Dense<float>& dense = model.network.classifier;
    std::string logits;
    if (model.head != Head::nearest_neighbours) {
        logits = add_gemm(draft, "classifier", x, dense.weight.value, dense.bias.value.values);
    } else if (model.temperature == 1) {
        add_vote(draft, "scores", model.examples, classes);
        return;
    } else {
        add_vote(draft, "vote", model.examples, classes);
        draft.add("vote.softened", "Add", {"vote", draft.scalar("vote.spread", 0.005 / classes)});
        logits = draft.add("vote.logits", "Log", {"vote.softened"});
    }
    if (model.temperature != 1) {
        logits =
            draft.add("tempered", "Div", {logits, draft.scalar("temperature", model.temperature)});
    }
    draft.add("scores", "Softmax", {logits}, {{"axis", {1}}});
}

}  // namespace

Model export_model(const ClassifierModel& model) {
    Draft draft;
    draft.model.opset = exported_opset;
    draft.model.metadata = describe(model);
    std::vector<Terminal>& outputs = draft.model.outputs;

    const Map features = draft.backbone(draft.picture(model.preprocessing), model.network.backbone);
    draft.add("pool", "GlobalAveragePool", {features.name});
    std::string x = draft.add("embedding", "Flatten", {"pool"}, {{"axis", {1}}});
    outputs = {{x, {1, features.channels}}};
    if (model.labels.empty()) return std::move(draft.model);

    if (model.head != Head::dense) x = add_unit_length(draft, x);
    if (model.examples.belong_to(model.head)) {
        add_gemm(draft, "examples", x, model.examples.fingerprints,
                 std::vector<float>(model.examples.labels.size()));
        draft.add("similarity", "ReduceMax", {"examples"}, {{"axes", {1}}, {"keepdims", {1}}});
        outputs.push_back({"similarity", {1, 1}});
    }
    add_scores(draft, x, model);
    outputs.insert(outputs.begin(), {"scores", {1, static_cast<int>(model.labels.size())}});
    return std::move(draft.model);
}

}  // namespace glassnet::cli::onnx
