#pragma once

#include <string>
#include <vector>

#include <glassnet/detect/anchors.hpp>

#include "../weights/convert.hpp"
#include "convolutions.hpp"

/// A model file's settings, recovered from the numbers in a graph.
namespace glassnet::cli {

/// What a 32-bit float stood for: 0.00100000005 becomes 0.001.
double to_digits(double value, int digits = 6);

/// It gives the size at which a graph that takes any is read.
Preprocessing usual_preprocessing(const Hints& hints);

/// What the graph leaves open comes from `hints.like`. Any choice of ours is added to `notes`.
Preprocessing graph_preprocessing(const ConvolutionList& list, const Hints& hints,
                                  std::vector<std::string>& notes);

/// As many as the box heads speak for. Throws past the limit.
int count_anchors(const ConvolutionList& list);

/// The rule that gives every anchor of a detector. Throws if there is none.
AnchorConfig graph_anchors(const ConvolutionList& list);

}  // namespace glassnet::cli
