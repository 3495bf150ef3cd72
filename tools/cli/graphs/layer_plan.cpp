#include "layer_plan.hpp"

#include <glassnet/models/ssdlite.hpp>

namespace glassnet::cli {
namespace {

/// Each layer reads the one that was added before it, unless `end` is moved.
struct Planner {
    std::vector<PlannedLayer> layers;
    int end = Convolution::picture;

    int channels() const { return end == Convolution::picture ? 3 : layers[end].form.out; }

    void add(const std::string& name, const LayerForm& form, Activation activation) {
        layers.push_back({name, form, end, activation});
        end = static_cast<int>(layers.size()) - 1;
    }
    void pointwise(const std::string& name, int out, Activation activation = Activation::relu6) {
        add(name, {channels(), out}, activation);
    }
    void depthwise(const std::string& name, int stride) {
        add(name, {channels(), channels(), 3, 3, stride, true}, Activation::relu6);
    }
};

/// Returns the layer that SSDLite taps.
int plan_backbone(Planner& plan, const BackboneConfig& config) {
    plan.add("backbone.stem", {3, config.scaled(32), 3, 3, 2}, Activation::relu6);
    int block = 0, tap = 0;
    for (const Stage& stage : mobilenet_v2_stages) {
        for (int i = 0; i < stage.blocks; ++i, ++block) {
            const std::string name = "backbone.blocks." + std::to_string(block);
            const int input = plan.end, in = plan.channels(), out = config.scaled(stage.channels);
            const int stride = i == 0 ? stage.first_stride : 1;
            if (stage.expansion != 1) plan.pointwise(name + ".expand", in * stage.expansion);
            if (block == Backbone<>::tapped_block) tap = plan.end;
            plan.depthwise(name + ".depthwise", stride);
            plan.pointwise(name + ".project", out, Activation::linear);
            if (stride == 1 && in == out) plan.layers.back().shortcut = input;
        }
    }
    plan.pointwise("backbone.last", config.features());
    return tap;
}

/// A level's two heads look alike, so the plan says which convolutions they must be.
void plan_heads(Planner& plan, const std::string& name, const std::vector<int>& levels,
                const std::vector<int>& outputs, const ConvolutionList& list) {
    for (int k = 0; k < SSDLite<>::level_count; ++k) {
        const Convolution& output = list.convolutions[outputs[k]];
        plan.end = levels[k];
        plan.depthwise(name + std::to_string(k) + ".depthwise", 1);
        if (output.input != Convolution::picture) plan.layers.back().found = output.input;
        plan.pointwise(name + std::to_string(k) + ".dense", output.channels(), Activation::linear);
        plan.layers.back().found = outputs[k];
    }
}

}  // namespace

LayerForm form_of(const Convolution& convolution) {
    const Shape& shape = convolution.weight.shape;
    const int in = convolution.depthwise ? shape[0] : shape[3];
    return {in,
            shape[0],
            shape[1],
            shape[2],
            convolution.stride,
            convolution.depthwise,
            convolution.pooled};
}

std::string in_words(const LayerForm& form) {
    using std::to_string;
    return "a " + to_string(form.height) + "x" + to_string(form.width) +
           (form.depthwise ? " depthwise" : "") + " convolution from " + to_string(form.in) +
           (form.pooled ? " pooled" : "") + " to " + to_string(form.out) + " channels" +
           (form.stride == 1 ? "" : " with stride " + to_string(form.stride));
}

std::vector<PlannedLayer> plan_layers(const ConvolutionList& list, const BackboneConfig& config) {
    Planner plan;
    const int tap = plan_backbone(plan, config);
    if (list.detector) {
        std::vector<int> levels = {tap, plan.end};
        for (int e = 0; e < SSDLite<>::extra_count; ++e) {
            const std::string name = "extras." + std::to_string(e);
            plan.pointwise(name + ".reduce", config.scaled(SSDLite<>::extra_channels[e] / 2));
            plan.depthwise(name + ".depthwise", 2);
            plan.pointwise(name + ".expand", config.scaled(SSDLite<>::extra_channels[e]));
            levels.push_back(plan.end);
        }
        plan_heads(plan, "box_heads.", levels, list.detector->box_heads, list);
        plan_heads(plan, "class_heads.", levels, list.detector->class_heads, list);
        return plan.layers;
    }
    for (const Convolution& convolution : list.convolutions) {
        if (!convolution.pooled) continue;
        const LayerForm form{.in = plan.channels(), .out = convolution.channels(), .pooled = true};
        plan.add("classifier", form, Activation::linear);
        break;
    }
    return plan.layers;
}

}  // namespace glassnet::cli
