// Why MobileNetV2's thin layers have no ReLU. Handbook 5.3, and figure 1 of Sandler et al.
//
// Spread the points of a flat spiral over n channels, apply a ReLU, and try to get them back. Each
// channel that stays positive is one equation, and a point has two unknowns. A wide layer has
// equations to spare; a thin one loses points for good.

#include <cmath>
#include <cstdio>
#include <vector>

#include <glassnet/layers/initialise.hpp>
#include <glassnet/layers/pointwise.hpp>
#include <glassnet/layers/relu.hpp>

#include "support/plot.hpp"

using namespace handbook;

namespace {

constexpr int points = 600;

Tensor<double> spiral() {
    Tensor<double> x({points, 2});
    for (int p = 0; p < points; ++p) {
        const double radius = 0.1 + 0.9 * p / points, angle = 19.0 * p / points;
        x(p, 0) = radius * std::cos(angle);
        x(p, 1) = radius * std::sin(angle);
    }
    return x;
}

/// The best guess at each point, by least squares over the channels that are not 0:
///   (sum_o w[o] w[o]') x = sum_o w[o] y[o]
Tensor<double> recover(const Tensor<double>& y, const Tensor<double>& w) {
    Tensor<double> x({points, 2});
    for (int p = 0; p < points; ++p) {
        double aa = 1e-9, ab = 0, bb = 1e-9, ay = 0, by = 0;  // 1e-9: if in doubt, stay near 0
        for (int o = 0; o < y.channels(); ++o) {
            if (y(p, o) == 0) continue;
            const double a = w(o, 0), b = w(o, 1);
            aa += a * a;
            ab += a * b;
            bb += b * b;
            ay += a * y(p, o);
            by += b * y(p, o);
        }
        x(p, 0) = (bb * ay - ab * by) / (aa * bb - ab * ab);
        x(p, 1) = (aa * by - ab * ay) / (aa * bb - ab * ab);
    }
    return x;
}

/// Through one layer of random weights, and back.
Tensor<double> there_and_back(const Tensor<double>& x, int channels, bool relu, Random random) {
    Pointwise<double> layer(2, channels);
    fill_normal(layer.weight.value, random);
    const Tensor<double> y = layer.forward(x);
    return recover(relu ? ReLU<double>().forward(y) : y, layer.weight.value);
}

bool is_lost(const Tensor<double>& x, const Tensor<double>& back, int p) {
    return std::hypot(back(p, 0) - x(p, 0), back(p, 1) - x(p, 1)) > 1e-3;
}

/// Prints the share of the points that 500 such layers lose, and draws what one of them leaves.
Image try_layer(int channels, bool relu) {
    const Tensor<double> x = spiral();
    int lost = 0;
    for (int seed = 0; seed < 500; ++seed) {
        const Tensor<double> back = there_and_back(x, channels, relu, Random(seed));
        for (int p = 0; p < points; ++p) lost += is_lost(x, back, p);
    }
    std::printf("  %2d channels, %-7s %3.0f%%\n", channels, relu ? "ReLU" : "linear",
                100.0 * lost / (500 * points));

    const Tensor<double> back = there_and_back(x, channels, relu, Random(0));
    Plot plot({-1, 1}, {-1, 1}, 400, 400);
    for (int p = 0; p < points; ++p) {
        plot.dot(back(p, 0), back(p, 1), is_lost(x, back, p) ? ink::orange : ink::blue, 4);
    }
    return plot.picture;
}

}  // namespace

int main() try {
    std::printf("Points of the spiral that cannot be recovered\n");
    std::vector<Image> panels = {try_layer(2, /*relu=*/false)};
    for (const int channels : {2, 3, 5, 8, 12}) panels.push_back(try_layer(channels, true));
    Gallery("05").hang("bottleneck", sheet(panels, 3), "in that order; lost points are orange");
    std::printf("So a block widens six times before its ReLUs, and narrows without one.\n");
} catch (const Error& error) {
    return fail(error);
}
