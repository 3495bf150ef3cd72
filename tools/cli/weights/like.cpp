#include "like.hpp"

#include <glassnet/io/classifier_head.hpp>
#include <glassnet/io/model_description.hpp>

#include "../frame/arguments.hpp"
#include "checkpoint.hpp"

namespace glassnet::cli {

CatalogueEntry read_like(const std::string& name_or_file, const std::filesystem::path& output) {
    if (find_entry(name_or_file) || !std::filesystem::is_regular_file(name_or_file)) {
        return entry_named(name_or_file);
    }
    refuse_to_overwrite(name_or_file, output);
    CatalogueEntry like;
    like.name = name_or_file;
    const std::string content = read_file(name_or_file, max_checkpoint_bytes);
    if (kind_of_file(content) != "a safetensors file") {
        like.preprocessing = naming_errors(
            name_or_file, [&] { return preprocessing_from_json(parse_settings(content)); });
        return like;
    }
    const Safetensors file = Safetensors::view(content, name_or_file);
    architecture_of(file);  // refuses bare weights
    if (read_head(file) != Head::dense) {
        file.fail(
            "no checkpoint has a taught model's head; give the model that it was taught from, and "
            "--labels");
    }
    const ModelDescription model = read_description(file);
    like.labels = model.labels;
    like.preprocessing = model.preprocessing;
    like.padding = model.backbone.padding;
    like.epsilon = model.backbone.epsilon;
    return like;
}

}  // namespace glassnet::cli
