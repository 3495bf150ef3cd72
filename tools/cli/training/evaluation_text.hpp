#pragma once

#include <string>

#include <glassnet/learn/evaluation.hpp>

namespace glassnet::cli {

/// The figures, then the confusion matrix of a few classes, or the weakest of many.
std::string evaluation_text(const Evaluation& evaluation);

}  // namespace glassnet::cli
