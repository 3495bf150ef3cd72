#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <limits>

#include "matrix.hpp"

/// 16-bit integers do twice the multiply-adds of floats in one instruction. A value is a whole
/// number of `unit`s, and two of them share the four bytes of a float, so maps and packed weights
/// hold them as they hold floats, with half the channels.
///
/// No calibration is needed, because every range is known: ReLU6's is 0 to 6, any other input's is
/// measured as it comes, and each output's weights are scaled so that no input can overflow its
/// sum.
namespace glassnet::fast {

/// Inputs get 13 bits and a sign, which leaves the weights about as many.
inline constexpr int largest_input = 8191;
inline constexpr float relu6_unit = 6.F / largest_input;

/// A map as a mixer reads it: its floats as they are, or integers and their unit.
struct Operand {
    View values;
    float unit = 1;
    Buffer storage = {};
};

/// Both passes are cut as the step before was, so each thread reads what is in its own cache.
inline Operand narrowed(const Engine& engine, const View& x) {
    constexpr int cost = 16;  // mostly that of fetching a number from another core
    const int count = x.shape.count();
    std::atomic<float> largest = 0;
    engine.split(count, cost, [&](const Task& task) {
        const float own =
            engine.kernels().largest_size(task.range.size(), x.data + task.range.first);
        float so_far = largest;
        while (so_far < own && !largest.compare_exchange_weak(so_far, own)) {
        }
    });
    const float unit = largest > 1e-30F ? largest / largest_input : 1;
    const Map pairs = engine.map(x.shape.with_channels(x.shape.channels() / 2));
    engine.split(count, cost, [&](const Task& task) {
        engine.kernels().narrow(task.range.size(), x.data + task.range.first, 1 / unit,
                                reinterpret_cast<std::int16_t*>(pairs.data()) + task.range.first);
    });
    return {View(pairs.shape, pairs.data()), unit, pairs.buffer};
}

/// The smallest unit for one output's weights with which each fits in 16 bits, and no sum of
/// products leaves 32. Rounding may add a half to the size of each weight.
inline double weight_unit(const float* w, int count) {
    double largest = 0, total = 0;
    for (int i = 0; i < count; ++i) {
        const double size = std::fabs(w[i]);
        largest = size > largest ? size : largest;
        total += size;
    }
    constexpr int most_in_all = (std::numeric_limits<std::int32_t>::max)() / largest_input;
    const double unit = (std::max)(largest / 32766, total / (most_in_all - 1 - count / 2.0));
    return (std::max)(unit, 1e-30);
}

/// Integers come in pairs, and very long sums would leave the weights too few bits.
inline bool suits_integers(int inputs) { return inputs % 2 == 0 && inputs <= 16384; }

}  // namespace glassnet::fast
