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

inline constexpr int car = 3, motorcycle = 4;

/// The twenty raw boxes of handbook 6.3. Each is labelled with its place in the list.
inline std::vector<Detection> handbook_boxes() {
    return {
        {car, "0", .86F, {92, 115, 50, 21}},          {car, "1", .77F, {101, 112, 55, 22}},
        {car, "2", .63F, {100, 114, 50, 26}},         {car, "3", .52F, {98, 116, 52, 31}},
        {car, "4", .40F, {90, 122, 56, 21}},          {car, "5", .25F, {90, 119, 45, 26}},
        {car, "6", .88F, {193, 96, 34, 13}},          {car, "7", .77F, {192, 90, 27, 20}},
        {car, "8", .62F, {188, 97, 32, 21}},          {car, "9", .52F, {187, 94, 31, 18}},
        {car, "10", .38F, {188, 95, 30, 13}},         {car, "11", .27F, {187, 90, 32, 16}},
        {motorcycle, "12", .90F, {149, 144, 11, 19}}, {motorcycle, "13", .75F, {150, 141, 11, 21}},
        {motorcycle, "14", .64F, {149, 142, 11, 20}}, {motorcycle, "15", .54F, {149, 140, 13, 22}},
        {motorcycle, "16", .40F, {149, 142, 13, 19}}, {motorcycle, "17", .30F, {152, 142, 13, 21}},
        {1, "18", .34F, {55, 34, 10, 110}},           {9, "19", .22F, {214, 146, 70, 22}}};
}

}  // namespace glassnet::test
