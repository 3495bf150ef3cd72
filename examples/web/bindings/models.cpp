#include "models.hpp"

#include <glassnet/explain/parts.hpp>

#include "jobs.hpp"

namespace glassnet::web {

template class Loaded<ClassifierModel, Classifier>;
template class Loaded<DetectorModel, Detector>;

namespace {

std::optional<LoadedClassifier> the_classifier;
std::optional<LoadedDetector> the_detector;

val load_detector(const Safetensors& file) {
    const WithoutGradients only_for_use;
    the_detector.emplace(load_detector_model(file));
    return object({{"kind", "detector"}, {"labels", val::array(the_detector->model().labels)}});
}

val load_classifier(const Safetensors& file) {
    const ClassifierModel& model = the_classifier.emplace(load_classifier_model(file)).model();
    std::vector<std::string> parts;
    for (int part = 0; part <= last_part; ++part) parts.push_back(part_name(part));
    return object({{"kind", "classifier"},
                   {"labels", val::array(model.labels)},
                   {"parts", val::array(parts)},
                   {"taught", model.head != Head::dense}});
}

}  // namespace

LoadedClassifier& classifier() {
    if (!the_classifier) throw Error("no classifier is loaded");
    return *the_classifier;
}

LoadedDetector& detector() {
    if (!the_detector) throw Error("no detector is loaded");
    return *the_detector;
}

/// The file says which of the two it replaces. A bad one replaces neither.
val load(const val& request) {
    const auto bytes = request["bytes"].as<std::string>();
    const Safetensors file = Safetensors::view(bytes, request["name"].as<std::string>());
    return architecture_of(file) == "ssdlite" ? load_detector(file) : load_classifier(file);
}

}  // namespace glassnet::web
