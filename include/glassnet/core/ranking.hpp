#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

/// Puts things in order of merit. Each `std::sort` with a comparison of its own is compiled anew in
/// every program that includes it, called or not, so the headers share these two.
namespace glassnet {

namespace ranking {

/// Of two equal values, the earlier comes first.
struct ComesFirst {
    const double* values;

    bool operator()(int a, int b) const {
        return values[a] != values[b] ? values[a] > values[b] : a < b;
    }
};

inline std::vector<int> indices(std::size_t count) {
    std::vector<int> all(count);
    for (std::size_t i = 0; i < count; ++i) all[i] = static_cast<int>(i);
    return all;
}

}  // namespace ranking

/// The indices of all the values, from the highest down: {0.2, 0.7, 0.2} gives {1, 0, 2}.
inline std::vector<int> highest_first(const std::vector<double>& values) {
    std::vector<int> order = ranking::indices(values.size());
    std::sort(order.data(), order.data() + order.size(), ranking::ComesFirst{values.data()});
    return order;
}

/// Only the first `count` of those, if there are so many.
inline std::vector<int> highest_first(const std::vector<double>& values, std::size_t count) {
    std::vector<int> order = ranking::indices(values.size());
    int* const first = order.data();
    int* const last = first + (std::min)(count, order.size());
    std::partial_sort(first, last, first + order.size(), ranking::ComesFirst{values.data()});
    return {first, last};
}

}  // namespace glassnet
