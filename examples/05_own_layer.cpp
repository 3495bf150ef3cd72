// A layer of your own, and the gradient check catching a slip in its backward pass.

#include <iostream>

#include <glassnet/explain/gradient_check.hpp>

using namespace glassnet;

/// A ReLU that learns how much of each channel's negative side to let through.
template <class T>
struct LeakyReLU {
    Parameter<T> leak;  // [channels]
    bool slip = false;

    explicit LeakyReLU(int channels) : leak({channels}) {}

    /// y = x where x > 0, and leak * x elsewhere
    Tensor<T> forward(const Tensor<T>& x) const {
        Tensor<T> y(x.shape);
        for (int n = 0; n < x.rows(); ++n)
            for (int k = 0; k < x.channels(); ++k)
                y(n, k) = x(n, k) > 0 ? x(n, k) : leak.value(k) * x(n, k);
        return y;
    }

    /// dx = dy where x > 0. Elsewhere dx = dy * leak, and dleak += dy * x.
    Tensor<T> backward(const Tensor<T>& x, const Tensor<T>& dy) {
        Tensor<T> dx = dy;
        for (int n = 0; n < x.rows(); ++n)
            for (int k = 0; k < x.channels(); ++k) {
                if (x(n, k) > 0) continue;
                dx(n, k) = dy(n, k) * leak.value(k);
                if (slip) {
                    leak.grad(k) = dy(n, k) * x(n, k);
                } else {
                    leak.grad(k) += dy(n, k) * x(n, k);
                }
            }
        return dx;
    }

    NamedTensors<T> tensors() { return {{"leak", leak}}; }
};

int main() {
    Sequential<Plain<double>> network;
    network.add(Dense<double>(2, 3));
    LeakyReLU<double>& mine = network.add(LeakyReLU<double>(3));
    network.add(Dense<double>(3, 1));

    Tensor<double> x({8, 2});
    Random random(1);
    fill_normal(x, random);

    mine.slip = true;
    std::cout << check_gradients(network, x) << "\nWith the slip mended:\n";
    mine.slip = false;
    std::cout << check_gradients(network, x);
}
