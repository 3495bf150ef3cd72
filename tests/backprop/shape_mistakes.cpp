#include <doctest/doctest.h>

#include <string>

#include <glassnet/layers/batch_norm.hpp>
#include <glassnet/layers/conv2d.hpp>
#include <glassnet/layers/dense.hpp>
#include <glassnet/layers/depthwise.hpp>
#include <glassnet/layers/flatten.hpp>
#include <glassnet/layers/global_average_pool.hpp>
#include <glassnet/layers/max_pool.hpp>
#include <glassnet/layers/pointwise.hpp>
#include <glassnet/layers/relu.hpp>
#include <glassnet/layers/relu6.hpp>
#include <glassnet/layers/sigmoid.hpp>
#include <glassnet/layers/softmax.hpp>
#include <glassnet/layers/tanh.hpp>

#include "../support/errors.hpp"

using namespace glassnet;

TEST_CASE("an input of the wrong shape names the layer and both shapes") {
    const Tensor<double> x(Shape{1, 2, 4, 3});
    const auto refuses = [&](const auto& layer, const std::string& name, const std::string& other) {
        test::check_error([&] { layer.forward(x); }, {name + ":", "[1, 2, 4, 3]", other});
    };
    refuses(Dense<double>(5, 2), "Dense", "[1, 2, 4, 5]");
    refuses(Pointwise<double>(5, 2), "Pointwise", "[1, 2, 4, 5]");
    refuses(Conv2d<double>(5, 2), "Conv2d", "[1, 2, 4, 5]");
    refuses(Depthwise<double>(5), "Depthwise", "[1, 2, 4, 5]");
    refuses(BatchNorm<double>(5), "BatchNorm", "[1, 2, 4, 5]");

    const Window tall{3, 1, 1, Padding::none};
    refuses(Conv2d<double>(3, 2, tall), "Conv2d", "[3, 1]");
    refuses(Depthwise<double>(3, tall), "Depthwise", "[3, 1]");
    refuses(MaxPool<double>(tall), "MaxPool", "[3, 1]");
}

TEST_CASE("a gradient of the wrong shape names the layer and both shapes") {
    const Tensor<double> x(Shape{1, 2, 4, 3}), dy(Shape{7, 9});
    const auto refuses = [&](auto layer, const std::string& name) {
        test::check_error([&] { layer.backward(x, dy); },
                          {name + "::backward", "[7, 9]", to_string(layer.forward(x).shape)});
    };
    refuses(Dense<double>(3, 2), "Dense");
    refuses(Pointwise<double>(3, 2), "Pointwise");
    refuses(Conv2d<double>(3, 2), "Conv2d");
    refuses(Depthwise<double>(3), "Depthwise");
    refuses(MaxPool<double>(), "MaxPool");
    refuses(GlobalAveragePool<double>(), "GlobalAveragePool");
    refuses(Flatten<double>(), "Flatten");
    refuses(ReLU<double>(), "ReLU");
    refuses(ReLU6<double>(), "ReLU6");
    refuses(Sigmoid<double>(), "Sigmoid");
    refuses(Softmax<double>(), "Softmax");
    refuses(Tanh<double>(), "Tanh");
}
