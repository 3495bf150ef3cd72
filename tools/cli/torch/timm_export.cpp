#include "timm_export.hpp"

#include <deque>

#include <glassnet/io/picture_files.hpp>
#include <glassnet/io/timm.hpp>
#include <glassnet/models/folded_norm.hpp>

#include "../weights/catalogue.hpp"
#include "pth_writer.hpp"
#include "python_preprocessing.hpp"

namespace glassnet::cli::torch {
namespace {

Tensor<float> in_pytorch_order(const NamedTensor<float>& tensor) {
    const Tensor<float>& from = *tensor.value;
    Tensor<float> to(pytorch::shape_of(tensor), from.values);
    if (const Shape& s = from.shape; s.rank == 4) {
        for (int o = 0; o < s[0]; ++o)
            for (int u = 0; u < s[1]; ++u)
                for (int v = 0; v < s[2]; ++v)
                    for (int i = 0; i < s[3]; ++i) to(o, i, u, v) = from(o, u, v, i);
    }
    return to;
}

/// timm has no temperature, so the classifier's weights are divided by it.
std::string state_dict_bytes(const ClassifierModel& model, bool safetensors) {
    const pytorch::Names names = timm::tensor_names();
    std::deque<Tensor<float>> held;
    NamedTensors<float> theirs;
    for (const NamedTensor<float>& tensor : tensors_of(model.network)) {
        if (tensor.value->size() == 0) continue;  // a feature extractor's classifier
        theirs.emplace_back(names.at(tensor.name), held.emplace_back(in_pytorch_order(tensor)));
        if (!tensor.name.starts_with("classifier.")) continue;
        for (float& weight : held.back().values) weight /= static_cast<float>(model.temperature);
    }
    return safetensors ? to_safetensors(theirs, {{"format", "pt"}}) : to_pth(theirs);
}

/// timm has names for five widths. The function behind those names makes any other.
std::string timm_call(const ClassifierModel& model) {
    const BackboneConfig& config = model.network.backbone.config;
    std::string options = ", num_classes=" + std::to_string(model.labels.size());
    if (config.padding == Padding::same) options += ", pad_type=\"same\"";
    if (config.epsilon != 1e-5) options += ", bn_eps=" + json_number(config.epsilon);
    for (const std::string percent : {"035", "050", "075", "100", "140"}) {
        if (config.width == std::stoi(percent) / 100.0)
            return "timm.create_model(\"mobilenetv2_" + percent + "\"" + options + ")";
    }
    return "timm.models.efficientnet._gen_mobilenet_v2(\"mobilenetv2_100\", " +
           json_number(config.width) + options + ")";
}

std::string python_labels(const std::vector<std::string>& labels) {
    if (labels.empty()) return "# model(prepare(picture)) is the embedding.\n";
    return "# model(prepare(picture)).softmax(1) scores " +
           (labels == entry_named("mobilenet_v2").labels
                ? "ImageNet's 1,000 classes, in their usual order.\n"
                : "these classes:\nlabels = " + json_array(labels, json_string) + "\n");
}

}  // namespace

std::string export_for_timm(const ClassifierModel& model, const std::filesystem::path& output) {
    if (model.head == Head::nearest_neighbours) {
        throw Error(
            "this model answers by a vote of its nearest examples, for which timm has no layer; "
            "teach it a softmax layer, or train it, and export that");
    }
    const bool safetensors = lower_case(to_utf8(output.extension())) == ".safetensors";
    write_file(output, state_dict_bytes(model, safetensors));

    const std::string path = json_string(to_utf8(output));
    std::string python = safetensors ? "import safetensors.torch, " : "import ";
    python += "timm, torch, torchvision\n\nmodel = " + timm_call(model) + ".eval()\n";
    python += "model.load_state_dict(" +
              (safetensors ? "safetensors.torch.load_file(" + path + ")"
                           : "torch.load(" + path + ", weights_only=True)") +
              ")\n";
    if (model.head == Head::softmax_layer) {
        python +=
            "# A taught layer takes fingerprints of length 1.\n"
            "model.classifier.register_forward_pre_hook(lambda _, x: "
            "torch.nn.functional.normalize(x[0]))\n";
    }
    if (is_folded(model.network.backbone.stem.norm)) {
        python += "# Its batch norms are folded: keep them in eval() while you train.\n";
    }
    return python + "\n" + python_preprocessing(model.preprocessing) + "\n" +
           python_labels(model.labels);
}

}  // namespace glassnet::cli::torch
