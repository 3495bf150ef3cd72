#pragma once

#include <map>
#include <optional>
#include <utility>

#include <glassnet/classifier.hpp>
#include <glassnet/detector.hpp>
#include <glassnet/fast/inference.hpp>

#include "values.hpp"

/// The two models that the rooms share.
namespace glassnet::web {

using Classifier = BasicClassifier<fast::Inference>;
using Detector = BasicDetector<fast::Inference>;

/// A model as its file has it, packed for a precision when that is first asked for.
template <class Model, class Packed>
class Loaded {
public:
    explicit Loaded(Model from_file) : model_(std::move(from_file)) {}

    const Model& model() const { return model_; }

    const Packed& in(Precision precision) {
        return packed_.try_emplace(precision, model_, RunOptions{1, precision}).first->second;
    }

private:
    Model model_;
    std::map<Precision, Packed> packed_;
};

using LoadedClassifier = Loaded<ClassifierModel, Classifier>;
using LoadedDetector = Loaded<DetectorModel, Detector>;

// Compiled once, in models.cpp.
extern template class Loaded<ClassifierModel, Classifier>;
extern template class Loaded<DetectorModel, Detector>;

/// These throw if none is loaded.
LoadedClassifier& classifier();
LoadedDetector& detector();

inline Precision precision_of(const val& request) {
    return request["precision"].as<std::string>() == "int16" ? Precision::int16 : Precision::fp32;
}

}  // namespace glassnet::web
