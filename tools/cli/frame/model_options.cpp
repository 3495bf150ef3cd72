#include "model_options.hpp"

#include <glassnet/core/cores.hpp>

namespace glassnet::cli {

std::vector<Option> with_model_options(std::vector<Option> own, const std::string& default_model) {
    own.push_back({"model", "MODEL", "A model file, or a name from the catalogue", default_model});
    own.push_back({"threads", "N", "Threads in all; 0 is one for each core", "0"});
    own.push_back({"precision", "TYPE", "fp32, or the faster int16", "fp32"});
    own.push_back({"plain", "", "Run the textbook loops in place of the tuned kernels"});
    own.push_back({"json", "", "Print one JSON object a line"});
    return own;
}

ModelOptions::ModelOptions(const Arguments& arguments)
    : model(arguments.values.at("model")),
      threads(arguments.integer("threads", 0, 256)),
      plain(arguments.has("plain")),
      json(arguments.has("json")) {
    if (threads == 0) threads = usable_cores();
    if (arguments.has("model")) model = arguments.text("model");
    const std::string& numbers = arguments.text("precision");
    if (numbers == "fp32") return;
    if (numbers != "int16") throw UsageError("--precision is fp32 or int16, not " + numbers);
    if (plain) throw UsageError("the plain path has no int16; leave out --plain or --precision");
    precision = Precision::int16;
}

}  // namespace glassnet::cli
