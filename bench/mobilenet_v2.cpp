// One pass through MobileNetV2. GLASSNET_ISA chooses narrower kernels.

#include <benchmark/benchmark.h>

#include <glassnet/fast/inference.hpp>
#include <glassnet/models/mobilenet_v2.hpp>

#include "../tests/support/tensors.hpp"

using namespace glassnet;

template <class Path>
void pass(benchmark::State& state) {
    const double width = static_cast<double>(state.range(0)) / 100;
    const auto size = static_cast<int>(state.range(1)), threads = static_cast<int>(state.range(2));
    Random random(1);
    MobileNetV2<> plain(1000, {.width = width});
    test::randomise(plain.tensors(), random);
    const MobileNetV2<Path> network(plain, Path({.threads = threads}));
    const Tensor<float> picture = test::random_tensor({1, size, size, 3}, random);
    for ([[maybe_unused]] auto run : state) benchmark::DoNotOptimize(network.forward(picture));
}

BENCHMARK(pass<fast::Inference>)
    ->ArgNames({"width_percent", "size", "threads"})
    ->ArgsProduct({{35, 100, 140}, {96, 224, 300}, {1, 2}})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

BENCHMARK(pass<Plain<float>>)
    ->ArgNames({"width_percent", "size", "threads"})
    ->Args({100, 224, 1})
    ->Unit(benchmark::kMillisecond);
