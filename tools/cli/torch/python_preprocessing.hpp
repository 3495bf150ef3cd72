#pragma once

#include <string>

#include <glassnet/vision/preprocessing.hpp>

namespace glassnet::cli::torch {

/// The source of a Python function `prepare`, which does to a Pillow picture what
/// vision/preprocess.hpp does. timm's own transforms can express only some of our steps.
std::string python_preprocessing(const Preprocessing& steps);

}  // namespace glassnet::cli::torch
