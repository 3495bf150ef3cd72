#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <vector>

#include <glassnet/detect/detection.hpp>
#include <glassnet/detect/predictions.hpp>

#include "../support/tensors.hpp"

namespace glassnet::test {

/// What a network for these anchors might say: codes of 0, and the same logit everywhere.
template <class T = float>
Predictions<T> blank_predictions(int pictures, int classes, int size, T logit,
                                 const AnchorConfig& config = {}) {
    Predictions<T> predictions;
    for (int k = 0; k < static_cast<int>(config.levels.size()); ++k) {
        const int cells = grid_cells(size, k), shapes = static_cast<int>(config.levels[k].size());
        predictions.levels.push_back(
            {Tensor<T>({pictures, cells, cells, shapes * 4}),
             Tensor<T>::filled({pictures, cells, cells, shapes * (1 + classes)}, logit)});
    }
    return predictions;
}

template <class T = float>
Predictions<T> random_predictions(int pictures, int classes, int size, Random& random) {
    Predictions<T> predictions = blank_predictions<T>(pictures, classes, size, 0);
    for (auto& level : predictions.levels) {
        level.codes = random_tensor<T>(level.codes.shape, random);
        level.logits = random_tensor<T>(level.logits.shape, random, 2);
    }
    return predictions;
}

inline void check_box(const Box& found, const Box& expected, double tolerance) {
    CHECK(std::abs(found.x - expected.x) <= tolerance);
    CHECK(std::abs(found.y - expected.y) <= tolerance);
    CHECK(std::abs(found.w - expected.w) <= tolerance);
    CHECK(std::abs(found.h - expected.h) <= tolerance);
}

}  // namespace glassnet::test
