// `SSDLite::forward` and `BoxCoder::decode`, as nodes. Suppression is left to the user: few
// coprocessors have it, and its output has no fixed shape.

#include <array>
#include <utility>

#include "draft.hpp"
#include "export.hpp"

namespace glassnet::cli::onnx {
namespace {

using Levels = std::array<Map, SSDLite<>::level_count>;

/// The heads' numbers as [1, anchors, columns].
std::string add_heads(Draft& draft, const std::string& name, const Levels& levels,
                      const std::vector<DetectionHead<Plain<float>>>& heads, int columns) {
    std::vector<std::string> parts;
    for (int k = 0; k < SSDLite<>::level_count; ++k) {
        const std::string head = name + "." + std::to_string(k);
        const Map filtered = draft.block(head + ".depthwise", levels[k], heads[k].depthwise);
        const Map y = draft.dense(head + ".dense", filtered, heads[k].dense);
        const Axes shape = {1, y.rows * y.columns * (y.channels / columns), columns};
        draft.add(head + ".cells", "Transpose", {y.name}, {{"perm", {0, 2, 3, 1}}});
        parts.push_back(
            draft.add(head, "Reshape", {head + ".cells", draft.integers(head + ".shape", shape)}));
    }
    return draft.add(name, "Concat", parts, {{"axis", {1}}});
}

std::string add_columns(Draft& draft, const std::string& name, const std::string& rows, int first,
                        int end) {
    return draft.add(name, "Slice",
                     {rows, draft.integers(name + ".first", {first}),
                      draft.integers(name + ".end", {end}), draft.integers(name + ".axis", {2})});
}

/// A code has y before x, and a box x before y.
std::string add_swapped_pair(Draft& draft, const std::string& name, const std::string& codes,
                             int y) {
    return draft.add(name, "Concat",
                     {add_columns(draft, name + ".x", codes, y + 1, y + 2),
                      add_columns(draft, name + ".y", codes, y, y + 1)},
                     {{"axis", {2}}});
}

void add_boxes(Draft& draft, const std::string& codes, const Anchors& anchors) {
    using Pair = std::array<double, 2>;
    // Every constant has the full shape, which spares a runtime the broadcasting.
    const auto pairs = [&](const std::string& name, const std::function<Pair(const Box&)>& of) {
        std::vector<float> values;
        for (const Box& anchor : anchors.boxes) {
            for (const double value : of(anchor)) values.push_back(static_cast<float>(value));
        }
        return draft.floats("anchors." + name, {1, anchors.size(), 2}, std::move(values));
    };
    const BoxCoder& coder = anchors.coder;
    pairs("steps", [&](const Box& a) { return Pair{a.w / coder.x_scale, a.h / coder.y_scale}; });
    pairs("centres", [](const Box& a) { return Pair{a.centre_x(), a.centre_y()}; });
    pairs("rates", [&](const Box&) { return Pair{1 / coder.w_scale, 1 / coder.h_scale}; });
    pairs("sizes", [](const Box& a) { return Pair{a.w, a.h}; });

    draft.add("boxes.moves", "Mul",
              {add_swapped_pair(draft, "codes.move", codes, 0), "anchors.steps"});
    draft.add("boxes.centres", "Add", {"boxes.moves", "anchors.centres"});
    draft.add("boxes.exponents", "Mul",
              {add_swapped_pair(draft, "codes.size", codes, 2), "anchors.rates"});
    draft.add("boxes.held", "Clip", {"boxes.exponents"}, {{"min", {-20}}, {"max", {20}}});
    draft.add("boxes.growth", "Exp", {"boxes.held"});
    draft.add("boxes.sizes", "Mul", {"boxes.growth", "anchors.sizes"});
    draft.add("boxes.halves", "Mul", {"boxes.sizes", draft.scalar("boxes.half", -0.5)});
    draft.add("boxes.corners", "Add", {"boxes.centres", "boxes.halves"});
    draft.add("boxes", "Concat", {"boxes.corners", "boxes.sizes"}, {{"axis", {2}}});
}

}  // namespace

Model export_model(const DetectorModel& model) {
    Draft draft;
    draft.model.opset = exported_opset;
    draft.model.metadata = describe(model);
    const SSDLite<>& network = model.network;

    Levels x;
    x[1] = draft.backbone(draft.picture(model.preprocessing), network.backbone, &x.front());
    for (int e = 0; e < SSDLite<>::extra_count; ++e) {
        const std::string name = "extras." + std::to_string(e);
        const Map thin = draft.block(name + ".reduce", x[e + 1], network.extras[e].reduce);
        const Map halved = draft.block(name + ".depthwise", thin, network.extras[e].depthwise);
        x[e + 2] = draft.block(name + ".expand", halved, network.extras[e].expand);
    }
    const int columns = 1 + network.classes;
    const std::string codes = add_heads(draft, "box_heads", x, network.box_heads, 4);
    const std::string logits = add_heads(draft, "class_heads", x, network.class_heads, columns);

    const Anchors anchors = model.anchors();
    add_boxes(draft, codes, anchors);
    draft.add("scores", "Sigmoid", {add_columns(draft, "logits", logits, 1, columns)});
    draft.model.outputs = {{"boxes", {1, anchors.size(), 4}},
                           {"scores", {1, anchors.size(), network.classes}}};
    return std::move(draft.model);
}

}  // namespace glassnet::cli::onnx
