#pragma once

#include <string>
#include <vector>

namespace glassnet::test {

/// What to replace in an exercise, and with what. The slip looks right, and must not pass.
struct Solution {
    std::string exercise, handed_out, solved, slip;
};

inline std::vector<Solution> lab_solutions() {
    const std::string gap = "// Your code here.";
    const auto neuron = [](const std::string& assign) {
        return "for (int n = 0; n < x.rows(); ++n) {"
               "    bias.grad[0] " +
               assign +
               " dy[n];"
               "    for (int i = 0; i < x.channels(); ++i) {"
               "        weight.grad[i] += dy[n] * x(n, i);"
               "        dx(n, i) = dy[n] * weight.value[i];"
               "    }"
               "}";
    };
    const std::string each_value = "for (int i = 0; i < x.size(); ++i) ";
    const std::string each_logit =
        "for (int n = 0; n < x.rows(); ++n) for (int k = 0; k < x.channels(); ++k) ";
    const std::string each_pixel =
        "for (int n = 0; n < x.shape[0]; ++n) for (int r = 0; r < x.shape[1]; ++r) "
        "for (int c = 0; c < x.shape[2]; ++c) for (int k = 0; k < x.channels(); ++k) ";
    const std::string three_parts =
        "const Tensor<double> dfiltered = project.backward(saved.project, dy);"
        "const Tensor<double> dwide = depthwise.backward(saved.depthwise, dfiltered);"
        "dx = expand.backward(saved.expand, dwide);";
    return {
        {"01_neuron", gap, neuron("+="), neuron("=")},
        {"02_sigmoid", gap, each_value + "dx[i] = dy[i] * y[i] * (1 - y[i]);",
         each_value + "dx[i] = y[i] * (1 - y[i]);"},
        {"03_squared_error", "2 * (target[i] - x[i])", "2 * (x[i] - target[i])",
         "(x[i] - target[i])"},
        {"04_dense", "dx(n, i) = ", "dx(n, i) += ", "dx(n, i) -= "},
        {"05_descent", "layer.backward(", "zero_gradients(layer.tensors()); layer.backward(",
         "zero_gradients<double>({{\"weight\", layer.weight}}); layer.backward("},
        {"06_cross_entropy", gap,
         each_logit + "dx(n, k) = (p(n, k) - (k == labels[n] ? 1 : 0)) / x.rows();",
         each_logit + "dx(n, k) = p(n, k) - (k == labels[n] ? 1 : 0);"},
        {"07_convolution", "col = c + v", "col = c * stride + v",
         "col = (stride == 1 ? c : 2 * c) + v"},
        {"08_average_pool", gap,
         each_pixel + "dx(n, r, c, k) = dy(n, k) / (x.shape[1] * x.shape[2]);",
         each_pixel + "dx(n, r, c, k) = dy(n, k) / (x.shape[1] * x.shape[1]);"},
        {"09_inverted_residual", gap, three_parts + "dx += dy;", three_parts},
        {"10_iou", "std::fmax(0, width * height)", "std::fmax(0, width) * std::fmax(0, height)",
         "std::fmax(0, width) * height"},
    };
}

}  // namespace glassnet::test
