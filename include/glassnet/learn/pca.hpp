#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "unit_length.hpp"

namespace glassnet {

/// Principal component analysis draws a map of fingerprints: it finds the two directions along
/// which they differ most, and measures each fingerprint along those. Handbook 7.5.
///
/// X holds the examples minus their mean, one a row, and G = X X' says how alike each pair is. A
/// vector u that is multiplied by G again and again turns towards G's strongest pattern (the power
/// method), and X' u is then the direction that we want.
class Pca {
public:
    /// `examples` is [examples, features].
    explicit Pca(const Tensor<float>& examples) : mean_({examples.channels()}) {
        const int count = examples.rows();
        if (count < 3) throw Error("PCA needs at least 3 examples, not " + std::to_string(count));
        for (int n = 0; n < count; ++n)
            for (int i = 0; i < mean_.size(); ++i) mean_[i] += 1.0 * examples(n, i) / count;
        const Tensor<double> x = centred(examples);

        std::vector<Pattern> found;
        for (int c = 0; c < 2; ++c) {
            Vector u({count});  // any start will do; this is the handbook's
            for (int n = 0; n < count; ++n) u[n] = std::sin(12.9898 * n + 78.233 * c) + 1.01;
            for (int step = 0; step < 60; ++step) u = unit_length(gram_times(x, found, u));
            found.push_back({u, dot(u, gram_times(x, found, u))});

            // Examples on one line have no second direction, only rounding errors.
            const bool real = found[c].strength > 1e-12 * found[0].strength;
            axes_.push_back(real ? unit_length(transposed_times(x, u)) : Vector(mean_.shape));
        }
    }

    /// Direction 0 or 1, of length 1; all zeros if the examples do not differ in so many ways.
    const Tensor<double>& axis(int c) const { return axes_.at(c); }

    /// place[n,c] = (fingerprint[n] - mean) . axis[c]
    Tensor<float> project(const Tensor<float>& fingerprints) const {
        const Tensor<double> x = centred(fingerprints);
        Tensor<float> places({x.rows(), 2});
        for (int c = 0; c < 2; ++c) {
            const Vector along = times(x, axes_[c]);
            for (int n = 0; n < x.rows(); ++n) places(n, c) = static_cast<float>(along[n]);
        }
        return places;
    }

private:
    using Vector = Tensor<double>;

    /// An eigenvector of G, and its eigenvalue u' G u.
    struct Pattern {
        Vector u;
        double strength;
    };

    Tensor<double> centred(const Tensor<float>& fingerprints) const {
        expect_channels("Pca", fingerprints.shape, mean_.size());
        Tensor<double> x = fingerprints.as<double>();
        for (int n = 0; n < x.rows(); ++n)
            for (int i = 0; i < x.channels(); ++i) x(n, i) -= mean_[i];
        return x;
    }

    /// G v, without the patterns found so far: (X X' - sum of strength * u u') v.
    /// Taking X (X' v) spares us G itself, which grows with the square of the examples.
    static Vector gram_times(const Tensor<double>& x, const std::vector<Pattern>& found,
                             const Vector& v) {
        Vector product = times(x, transposed_times(x, v));
        for (const Pattern& pattern : found) {
            const double amount = pattern.strength * dot(pattern.u, v);
            for (int n = 0; n < product.size(); ++n) product[n] -= amount * pattern.u[n];
        }
        return product;
    }

    /// (X a)[n] = sum_i x[n,i] * a[i]
    static Vector times(const Tensor<double>& x, const Vector& a) {
        Vector product({x.rows()});
        for (int n = 0; n < product.size(); ++n)
            for (int i = 0; i < a.size(); ++i) product[n] += x(n, i) * a[i];
        return product;
    }

    /// (X' u)[i] = sum_n x[n,i] * u[n]
    static Vector transposed_times(const Tensor<double>& x, const Vector& u) {
        Vector product({x.channels()});
        for (int n = 0; n < u.size(); ++n)
            for (int i = 0; i < product.size(); ++i) product[i] += x(n, i) * u[n];
        return product;
    }

    static double dot(const Vector& a, const Vector& b) { return times(a, b)[0]; }

    Vector mean_;
    std::vector<Vector> axes_;
};

}  // namespace glassnet
