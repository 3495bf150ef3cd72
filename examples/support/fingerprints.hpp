#pragma once

#include <array>
#include <cmath>
#include <vector>

#include <glassnet/layers/dense.hpp>
#include <glassnet/learn/pca.hpp>

#include "handbook_fixtures.hpp"
#include "plot.hpp"

/// What chapter 7's two examples share.
namespace handbook {

/// The percentage of the examples whose own class gets the layer's highest score.
inline double percent_right(const Dense<float>& layer, const ExampleSet& set) {
    const ExampleSet scores = {layer.forward(set.x), set.labels};
    int right = 0;
    for (int n = 0; n < set.size(); ++n) {
        const auto row = scores.row(n);
        right += std::max_element(row.begin(), row.end()) - row.begin() == set.labels[n];
    }
    return 100.0 * right / set.size();
}

/// A dot for each example, at its place on the map: blue, orange, green or pink by its class.
inline Image draw_map(const Pca& map, const ExampleSet& set, double reach, int size = 600) {
    const std::array colours = {ink::blue, ink::orange, ink::green, ink::pink};
    const Tensor<float> places = map.project(set.x);
    Plot plot({-reach, reach}, {-reach, reach}, size, size);
    for (int n = 0; n < set.size(); ++n) {
        plot.dot(places(n, 0), places(n, 1), colours.at(set.labels[n]));
    }
    return plot.picture;
}

}  // namespace handbook
