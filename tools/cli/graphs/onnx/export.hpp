#pragma once

#include <glassnet/io/classifier_model.hpp>
#include <glassnet/io/detector_model.hpp>

#include "model.hpp"

/// Our models as ONNX graphs of fixed shapes and plain operators. docs/export.md describes them.
namespace glassnet::cli::onnx {

/// The last in which Clip's limits are attributes, the only form that OpenCV 4.6 reads.
inline constexpr int exported_opset = 10;

Model export_model(const ClassifierModel& model);
Model export_model(const DetectorModel& model);

}  // namespace glassnet::cli::onnx
