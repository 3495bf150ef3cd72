#include "options.hpp"

#include <climits>
#include <cstdint>

#include <glassnet/learn/run/plan.hpp>

#include "../weights/fetch.hpp"

namespace glassnet::cli {
namespace {

void spare_from_run(const std::filesystem::path& input, const std::filesystem::path& output) {
    const RunFiles files(output);
    for (const auto& file : {files.model, files.checkpoint, files.report})
        refuse_to_overwrite(input, file);
}

}  // namespace

std::vector<Option> with_data_options(const std::vector<Option>& own) {
    std::vector<Option> all = {
        {"o,output", "FILE", "The model file to write"},
        {"val", "DATA", "Data to validate on, in place of DATA's own split or a held-out share"},
        {"seed", "N", "Decides all that is left to chance", "0"}};
    all.insert(all.end(), own.begin(), own.end());
    return all;
}

SplitOptions split_options(const Arguments& arguments) {
    return {from_utf8(arguments.has("val") ? arguments.text("val") : ""),
            static_cast<std::uint64_t>(arguments.integer("seed", 0, INT_MAX))};
}

std::filesystem::path checked_output(const Arguments& arguments) {
    std::filesystem::path output = from_utf8(arguments.text("output"));
    spare_from_run(from_utf8(arguments.operands[0]), output);
    if (arguments.has("val")) spare_from_run(from_utf8(arguments.text("val")), output);
    if (has_picture_extension(output)) {
        throw UsageError("the output is a model, not a picture: name it like model.safetensors");
    }
    refuse_to_replace_other_than("a safetensors file", output);
    return output;
}

std::filesystem::path start_model_file(const ModelOptions& options,
                                       const std::filesystem::path& output) {
    std::filesystem::path file = resolve_model(options.model);
    spare_from_run(file, output);
    return file;
}

}  // namespace glassnet::cli
