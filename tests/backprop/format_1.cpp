#include <doctest/doctest.h>

#include <glassnet/io/sequential_file.hpp>
#include <glassnet/layers/batch_norm.hpp>
#include <glassnet/layers/conv2d.hpp>
#include <glassnet/layers/dense.hpp>
#include <glassnet/layers/global_average_pool.hpp>
#include <glassnet/layers/relu.hpp>

#include "../support/data.hpp"

using namespace glassnet;

TEST_CASE("a Sequential of format version 1 gives the answer that it specifies") {
    const std::filesystem::path values = test::source_file("tests/reference/values");
    Sequential<Plain<double>> network;
    network.add(Conv2d<double>(3, 4, {3, 3, 2, Padding::same}));
    network.add(BatchNorm<double>(4));
    network.add(ReLU<double>());
    network.add(GlobalAveragePool<double>());
    network.add(Dense<double>(4, 2));
    load_model(values / "format_1/sequential.safetensors", network);

    Tensor<double> ramp({1, 4, 6, 3});
    for (int i = 0; i < ramp.size(); ++i) ramp[i] = i / 36.0 - 1;
    const Tensor<double> logits = network.forward(ramp);
    const Json answers = parse_json(read_file(values / "format_1_answers.json"));
    for (int i = 0; i < 2; ++i)
        CHECK(logits[i] == doctest::Approx(answers["sequential"].array().at(i).number()));
}
