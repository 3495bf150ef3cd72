// How each library names MobileNetV2's tensors, and how to find them under whatever a training
// script has put before those names.

#include "layouts.hpp"

#include <array>
#include <deque>
#include <string_view>

namespace glassnet::cli::torch {
namespace {

constexpr double max_weights = 100'000'000;

struct Layout {
    Library library;
    std::string_view module;    // the backbone's, which is absent if that was saved alone
    std::string_view landmark;  // a tensor in it that other networks lack
};

constexpr std::array<Layout, 3> known_layouts = {{
    {Library::timm, "", "blocks.6.0.bn3.running_var"},
    {Library::torchvision, "features.", "17.conv.3.running_var"},
    {Library::transformers, "mobilenet_v2.", "layer.15.reduce_1x1.normalization.running_var"},
}};

pytorch::Names torchvision_names() {
    pytorch::Names names;
    names.add_block("stem", "0.0", "0.1");
    names.add_block("blocks.0.depthwise", "1.conv.0.0", "1.conv.0.1");
    names.add_block("blocks.0.project", "1.conv.1", "1.conv.2");
    for (int block = 1; block < Backbone<>::block_count; ++block) {
        const std::string ours = "blocks." + std::to_string(block);
        const std::string theirs = std::to_string(block + 1) + ".conv.";
        names.add_block(ours + ".expand", theirs + "0.0", theirs + "0.1");
        names.add_block(ours + ".depthwise", theirs + "1.0", theirs + "1.1");
        names.add_block(ours + ".project", theirs + "2", theirs + "3");
    }
    names.add_block("last", "18.0", "18.1");
    return names;
}

pytorch::Names transformers_names() {
    pytorch::Names names;
    const auto add = [&](const std::string& ours, const std::string& theirs) {
        names.add_block(ours, theirs + ".convolution", theirs + ".normalization");
    };
    add("stem", "conv_stem.first_conv");
    for (int block = 0; block < Backbone<>::block_count; ++block) {
        const std::string ours = "blocks." + std::to_string(block);
        const std::string theirs = block == 0 ? "conv_stem" : "layer." + std::to_string(block - 1);
        if (block > 0) add(ours + ".expand", theirs + ".expand_1x1");
        add(ours + ".depthwise", theirs + ".conv_3x3");
        add(ours + ".project", theirs + ".reduce_1x1");
    }
    add("last", "conv_1x1");
    return names;
}

bool ends_with_part(std::string_view name, std::string_view part) {
    if (!name.ends_with(part)) return false;
    name.remove_suffix(part.size());
    return name.empty() || name.ends_with('.');
}

std::string as_key(const std::string& prefix) {
    return prefix.empty() ? "." : prefix.substr(0, prefix.size() - 1);
}

/// The key "." stands for the top of the file.
Network choose_network(const std::vector<Network>& networks, const std::string& key) {
    std::vector<Network> chosen;
    std::string keys;
    for (const Network& network : networks) {
        if (key == as_key(network.prefix)) return network;
        if (key.empty() || network.backbone.starts_with(key + ".")) chosen.push_back(network);
        if (keys.size() < 1000) keys += "\n  --key " + as_key(network.prefix);
    }
    if (chosen.size() != 1) {
        throw Error((chosen.empty() ? "it has no MobileNetV2 under " + key
                                    : "it holds " + std::to_string(chosen.size()) + " networks") +
                    "; choose with" + keys);
    }
    Network& one = chosen.front();
    if (key == as_key(one.backbone)) one.prefix = one.backbone;
    return one;
}

/// Fine-tuning scripts put the new last layer at classifier.1, at classifier, or deeper.
std::string find_classifier(const SavedTensors& tensors, const Network& network) {
    const std::string module = network.prefix + "classifier";
    std::vector<std::string> layers;
    for (const auto& [name, tensor] : tensors) {
        if (name.starts_with(module + ".") && name.ends_with(".weight"))
            layers.push_back(name.substr(0, name.rfind('.')));
    }
    if (layers.size() <= 1) return layers.empty() ? module : layers.front();
    const std::string way = network.backbone == network.prefix
                                ? "set model.classifier = torch.nn.Identity() and save it again"
                                : "give --key " + as_key(network.backbone);
    throw Error("its classifier has several layers, " + layers[0] + " and " + layers[1] +
                ", where MobileNetV2 has one; to keep the backbone, for `teach` or `train`, " +
                way);
}

pytorch::Names names_in_file(const SavedTensors& tensors, const Network& network) {
    pytorch::Names names = network.library == Library::timm          ? timm::tensor_names()
                           : network.library == Library::torchvision ? torchvision_names()
                                                                     : transformers_names();
    std::erase_if(names, [](const auto& pair) { return pair.first.starts_with("classifier"); });
    for (auto& [ours, theirs] : names) theirs.insert(0, network.backbone);
    names.add_classifier(find_classifier(tensors, network));
    return names;
}

/// The profiler thop leaves its counts in every layer.
bool is_profile(const std::string& name) {
    return ends_with_part(name, "total_ops") || ends_with_part(name, "total_params");
}

std::string as_safetensors(const SavedTensors& tensors, const std::vector<std::string>& names) {
    std::deque<Tensor<float>> loaded;
    NamedTensors<float> named;
    for (const std::string& name : names) {
        loaded.push_back(naming_errors("tensor " + name, tensors.at(name).load));
        named.emplace_back(name, loaded.back());
    }
    return to_safetensors(named);
}

}  // namespace

std::vector<Network> find_networks(const SavedTensors& tensors) {
    std::vector<Network> networks;
    for (const auto& [name, tensor] : tensors) {
        for (const Layout& layout : known_layouts) {
            if (!ends_with_part(name, layout.landmark)) continue;
            const std::string backbone = name.substr(0, name.size() - layout.landmark.size());
            const bool whole = ends_with_part(backbone, layout.module);
            networks.push_back(
                {layout.library, backbone,
                 backbone.substr(0, backbone.size() - (whole ? layout.module.size() : 0))});
        }
    }
    return networks;
}

StateDict take_network(const SavedTensors& tensors, const std::string& key) {
    const Network network = choose_network(find_networks(tensors), key);
    StateDict taken{network.library, names_in_file(tensors, network), {}, {}};
    for (const auto& [ours, theirs] : taken.names) {
        if (ours.starts_with("backbone.") && !tensors.contains(theirs))
            throw Error("tensor " + theirs + " is missing");
    }
    const std::string& stem = taken.names.kernel("stem");
    const bool headless = !tensors.contains(taken.names.at("classifier.weight"));

    std::vector<std::string> wanted;
    double weights = 0;
    for (const auto& [name, tensor] : tensors) {
        const bool near = tensor.container == tensors.at(stem).container ||
                          name.starts_with(network.prefix + "classifier.");
        // Scripts that save a backbone and a head apart may give the head any name.
        if (!near && headless && tensor.rank == 2 && ends_with_part(name, "weight"))
            taken.passed_over.push_back(name);
        if (!near || !tensor.floating || is_profile(name)) continue;
        if (name.starts_with(network.prefix) && tensor.rank > 0) {
            wanted.push_back(name);
            weights += tensor.count;
        } else if (tensor.rank < 2 || !key.empty()) {
            taken.passed_over.push_back(name);
        } else {
            throw Error("tensor " + name + " lies beside its MobileNetV2, which seems to be " +
                        "part of a larger network; to take that part alone, give --key " +
                        as_key(network.prefix));
        }
    }
    if (weights > max_weights) throw Error("it has more than 100,000,000 weights");
    taken.safetensors = as_safetensors(tensors, wanted);
    return taken;
}

}  // namespace glassnet::cli::torch
