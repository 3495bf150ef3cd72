#include "../weights/fetch.hpp"

#include <glassnet/io/model_file.hpp>

#include "../frame/terminal.hpp"
#include "table.hpp"

namespace glassnet::cli {
namespace {

std::string describe_catalogue(const Cache& cache) {
    std::string text;
    for (const CatalogueEntry& entry : catalogue()) {
        const std::filesystem::path kept = cache.find(entry);
        text += entry.name + "\n  " + entry.description + "\n  Licence: " + entry.licence + "\n  " +
                (entry.run_with_published_weights ? "Tested with the published weights"
                                                  : "Tested only with a stand-in for the weights") +
                "\n  " + (kept.empty() ? "Not fetched yet" : printable(kept.string())) + "\n";
    }
    return text;
}

/// False for a copy that was cut short, as on a USB stick that was pulled too soon.
bool is_whole_model(const std::filesystem::path& file) {
    try {
        architecture_of(Safetensors::read(file));
        return true;
    } catch (const Error& error) {
        warn(error.what());
        return false;
    }
}

int run_fetch(const Arguments& arguments) {
    const Cache cache = Cache::from_environment();
    if (arguments.operands.empty()) {
        print(describe_catalogue(cache));
        return 0;
    }
    const CatalogueEntry& entry = entry_named(arguments.operands[0]);
    std::filesystem::path path = cache.find(entry);
    if (arguments.has("original")) {
        path = cache.fetch_original(entry);
    } else if (path.empty() || !is_whole_model(path)) {
        path = cache.fetch(entry);
    }
    print(printable(path.string()) + "\n");
    return 0;
}

}  // namespace

Command fetch_command() {
    return {"fetch",
            "[NAME]",
            "Download a published model and print its path, or list the catalogue",
            "glassnet fetch mobilenet_v2",
            {{"original", "", "Keep the publisher's files as they are, and print their folder"}},
            run_fetch};
}

}  // namespace glassnet::cli
