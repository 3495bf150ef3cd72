// timm's model.safetensors, and the config.json that timm writes beside it.

#include <glassnet/io/timm.hpp>

#include "convert.hpp"

namespace glassnet::cli {
namespace {

struct TimmConfig {
    std::optional<Preprocessing> preprocessing;
    std::vector<std::string> labels;
};

Preprocessing timm_preprocessing(const Json& settings) {
    const std::vector<Json>& size = settings["input_size"].array();
    if (size.size() != 3 || size[0].integer() != 3 || size[1].integer() != size[2].integer()) {
        throw Error("input_size must be [3, n, n]");
    }
    const std::string& filter = settings["interpolation"].string();
    if (filter != "bicubic" && filter != "bilinear") {
        throw Error("interpolation must be bicubic or bilinear, not " + filter);
    }
    if (const Json* mode = settings.find("crop_mode"); mode && mode->string() != "center") {
        throw Error("crop_mode must be center, not " + mode->string());
    }
    const double share = settings["crop_pct"].number();
    if (!(0.125 <= share && share <= 1)) throw Error("crop_pct must be from 0.125 to 1");

    Preprocessing steps = Preprocessing().with_size(size[2].integer(), size[1].integer());
    steps.short_side = static_cast<int>(steps.width / share);
    steps.resize = filter == "bicubic" ? Resize::pillow_bicubic : Resize::pillow_bilinear;
    steps.mean = stored::colour(settings["mean"]);
    steps.deviation = stored::colour(settings["std"]);
    steps.check();
    return steps;
}

TimmConfig parse_timm_config(std::string_view text, int classes) {
    expect_real_file(text);
    const Json json = parse_json(text);
    const Json* settings = json.find("pretrained_cfg");
    if (!settings) return {};  // some other program's config.json
    const std::string& architecture = json["architecture"].string();
    const int stated_classes = json["num_classes"].integer();
    if (!architecture.starts_with("mobilenetv2_") || stated_classes != classes) {
        throw Error("it describes a " + architecture + " with " + std::to_string(stated_classes) +
                    " classes, but the weights beside it are a MobileNetV2 with " +
                    std::to_string(classes) + "; put their own config.json there");
    }
    const Json* names = json.find("label_names");
    return {timm_preprocessing(*settings),
            names ? labels_from_json(*names) : std::vector<std::string>()};
}

bool is_timm_file(std::string_view content) {
    try {
        return is_timm_checkpoint(Safetensors::view(content));
    } catch (const Error&) {
        return false;
    }
}

void convert_timm(const Checkpoint& checkpoint, const std::string& file, std::string_view content,
                  const Hints& hints, const std::filesystem::path& output) {
    const Safetensors weights = Safetensors::view(content, checkpoint.path_of(file));
    const int classes = timm_class_count(weights);
    TimmConfig config;
    if (const std::optional<std::string> text = checkpoint.read("config.json")) {
        config = naming_errors(checkpoint.path_of("config.json"),
                               [&] { return parse_timm_config(*text, classes); });
    }
    ClassifierModel model = naming_errors(weights.name(), [&] {
        const Preprocessing steps = hints.preprocessing_for(config.preprocessing);
        return import_timm(weights, hints.labels_for(classes, config.labels), steps);
    });
    model.origin = hints.origin;
    save_model(output, model);
}

}  // namespace

Format timm_format() { return {is_timm_file, convert_timm}; }

}  // namespace glassnet::cli
