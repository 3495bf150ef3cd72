// Exercise 6, a classifier's loss: write the missing backward pass.
//
// Raising the right class's logit lowers the loss, and raising any other logit raises it. Stop in
// `backward`, print p, and compare it with the slopes that the check expects.
#pragma once

#include <cmath>
#include <vector>

#include <glassnet/layers/softmax.hpp>

namespace glassnet::lab {

struct Surprise {
    /// loss = mean_n -log p[n, label[n]], where p = softmax(x), and x is [examples, classes]
    double forward(const Tensor<double>& x, const std::vector<int>& labels) const {
        const Tensor<double> p = Softmax<double>().forward(x);
        double loss = 0;
        for (int n = 0; n < x.rows(); ++n) loss -= std::log(p(n, labels[n]));
        return loss / x.rows();
    }

    Tensor<double> backward(const Tensor<double>& x, const std::vector<int>& labels) const {
        const Tensor<double> p = Softmax<double>().forward(x);
        expect_shape("Surprise", p.shape, {static_cast<int>(labels.size()), p.channels()});
        Tensor<double> dx(x.shape);
        // Your code here.
        return dx;
    }
};

}  // namespace glassnet::lab
