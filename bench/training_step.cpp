// MobileNetV2's forward and backward pass in training, without a loss or an optimiser.

#include <benchmark/benchmark.h>

#include <glassnet/fast/training.hpp>
#include <glassnet/models/mobilenet_v2.hpp>

#include "../tests/support/tensors.hpp"

using namespace glassnet;

static void step(benchmark::State& state) {
    const auto batch = static_cast<int>(state.range(0)), threads = static_cast<int>(state.range(1));
    Random random(1);
    MobileNetV2<> plain(1000);
    test::randomise(plain.tensors(), random);
    fast::Training path({.threads = threads});
    path.input_gradient = false;
    MobileNetV2<fast::Training> network(plain, path);
    MobileNetV2<fast::Training>::Saved saved;
    const Tensor<float> pictures = test::random_tensor({batch, 224, 224, 3}, random);
    const Tensor<float> slopes = test::random_tensor({batch, 1000}, random);
    const auto both_passes = [&] {
        network.forward(pictures, saved);
        network.backward(saved, slopes);
    };
    both_passes();  // the first one borrows its memory from the system
    for ([[maybe_unused]] auto run : state) both_passes();
}

BENCHMARK(step)
    ->ArgNames({"batch", "threads"})
    ->ArgsProduct({{4, 32}, {1, 2}})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
