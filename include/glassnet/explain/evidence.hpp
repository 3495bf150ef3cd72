#pragma once

#include <vector>

#include "../io/classifier_model.hpp"
#include "../learn/nearest_neighbours.hpp"
#include "../learn/unit_length.hpp"

namespace glassnet {

/// How strongly one fingerprint speaks for each class, whatever the model's head. For a layer, that
/// is its logits. A vote moves in jumps and has no slope, so for nearest neighbours it is the mean
/// similarity of each class's five nearest examples.
template <class Path>
class Evidence {
public:
    Evidence(const ClassifierModel& model, const Path& path)
        : head_(model.head),
          layer_(path.adopt(model.network.classifier)),
          examples_{model.examples.fingerprints, model.examples.labels,
                    static_cast<int>(model.labels.size()),
                    static_cast<int>(model.examples.labels.size())} {}

    /// x is [1, features], and the result [1, classes].
    Tensor<float> forward(const Tensor<float>& x) const {
        if (head_ == Head::dense) return layer_.forward(x);
        const Tensor<float> u = unit_length(x);
        return head_ == Head::softmax_layer ? layer_.forward(u) : nearest_means(u).forward(u);
    }

    /// With u = x / |x|, a nudge along u itself is scaled away again, and any other shrinks by |x|:
    ///   dx = (du - u * sum_i u[i] * du[i]) / |x|
    Tensor<float> backward(const Tensor<float>& x, const Tensor<float>& dy) {
        if (head_ == Head::dense) return layer_.backward(x, dy);
        const Tensor<float> u = unit_length(x);
        const Tensor<float> du = head_ == Head::softmax_layer ? layer_.backward(u, dy)
                                                              : nearest_means(u).backward(u, dy);
        const double length = row_length(x, 0);
        double along = 0;
        for (int i = 0; i < u.size(); ++i) along += u[i] * du[i];
        Tensor<float> dx(x.shape);
        for (int i = 0; i < u.size() && length > 0; ++i) {
            dx[i] = static_cast<float>((du[i] - u[i] * along) / length);
        }
        return dx;
    }

private:
    /// A layer whose row for each class is the mean of that class's examples nearest to u.
    Dense<float> nearest_means(const Tensor<float>& u) const {
        constexpr float sharpness = 20;  // spreads similarities about as widely as logits
        const int voters = NearestNeighbours().k;
        std::vector<std::vector<int>> nearest(examples_.classes);
        for (const Neighbour& neighbour : examples_.nearest(u.values)) {
            std::vector<int>& own = nearest[examples_.labels[neighbour.example]];
            if (static_cast<int>(own.size()) < voters) own.push_back(neighbour.example);
        }
        Dense<float> means(u.size(), examples_.classes);
        for (int c = 0; c < examples_.classes; ++c)
            for (const int n : nearest[c]) {
                const float share = sharpness / static_cast<float>(nearest[c].size());
                for (int i = 0; i < u.size(); ++i)
                    means.weight.value(c, i) += share * examples_.examples(n, i);
            }
        return means;
    }

    Head head_;
    typename Path::Dense layer_;
    NearestNeighbours examples_;  // with k so large that `nearest` ranks them all
};

}  // namespace glassnet
