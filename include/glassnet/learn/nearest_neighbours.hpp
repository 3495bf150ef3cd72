#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "../core/ranking.hpp"
#include "../core/tensor.hpp"

namespace glassnet {

struct Neighbour {
    int example;
    double similarity;
};

/// Learning with no training: keep the examples, and let those most like a new picture vote on its
/// class. All fingerprints have length 1 (see `unit_length`). Handbook 7.3.
struct NearestNeighbours {
    Tensor<float> examples;   // [examples, features]
    std::vector<int> labels;  // each example's class
    int classes = 0;
    int k = 5;  // how many vote

    /// similarity[n] = sum_i example[n,i] * x[i]
    double similarity(int n, std::span<const float> x) const {
        expect_channels("NearestNeighbours", examples.shape, static_cast<int>(x.size()));
        // Unlike a loop, this may add in any order, so no addition waits for the one before.
        return std::transform_reduce(
            x.begin(), x.end(), &examples(n, 0), 0.0, [](double a, double b) { return a + b; },
            [](float a, float b) -> double { return a * b; });
    }

    /// The k most similar, the earlier first in a tie.
    std::vector<Neighbour> nearest(std::span<const float> x, int left_out = -1) const {
        std::vector<double> similarities(labels.size());
        for (int n = 0; n < static_cast<int>(labels.size()); ++n)
            similarities[n] = similarity(n, x);
        const std::size_t wanted = (std::max)(k, 0);
        std::vector<Neighbour> found;
        for (const int n : highest_first(similarities, wanted + 1)) {  // one may be left out
            if (n != left_out && found.size() < wanted) found.push_back({n, similarities[n]});
        }
        return found;
    }

    /// Each neighbour gives its class max(0, similarity) + 1e-6. Returns each class's share.
    std::vector<float> vote(std::span<const float> x, int left_out = -1) const {
        std::vector<double> votes(classes);
        double total = 0;
        for (const Neighbour& neighbour : nearest(x, left_out)) {
            const double weight = (std::max)(0.0, neighbour.similarity) + 1e-6;
            votes.at(labels[neighbour.example]) += weight;
            total += weight;
        }
        std::vector<float> shares(classes);
        for (int c = 0; c < classes; ++c) {
            shares[c] = static_cast<float>(total > 0 ? votes[c] / total : 1.0 / classes);
        }
        return shares;
    }

    /// An accuracy that needs no further pictures: the share of the examples that the others put
    /// in the right class. The lowest class wins a tie. Undefined below two examples.
    std::optional<double> leave_one_out() const {
        const int count = static_cast<int>(labels.size());
        if (count < 2) return std::nullopt;
        int right = 0;
        for (int n = 0; n < count; ++n) {
            const std::span<const float> x(&examples(n, 0), examples.channels());
            const std::vector<float> shares = vote(x, n);
            if (std::max_element(shares.begin(), shares.end()) - shares.begin() == labels[n])
                ++right;
        }
        return static_cast<double>(right) / count;
    }
};

}  // namespace glassnet
