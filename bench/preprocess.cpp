// From decoded pixels to the network's input, for a webcam's frame and for a phone's photo.

#include <benchmark/benchmark.h>

#include <glassnet/core/random.hpp>
#include <glassnet/vision/preprocess.hpp>

using namespace glassnet;

void prepare(benchmark::State& state, const Preprocessing& steps) {
    Image picture(static_cast<int>(state.range(0)), static_cast<int>(state.range(1)));
    Random random(1);
    for (std::uint8_t& byte : picture.pixels) byte = static_cast<std::uint8_t>(random.bits());
    for ([[maybe_unused]] auto run : state) benchmark::DoNotOptimize(preprocess(picture, steps));
}

void picture_sizes(benchmark::internal::Benchmark* family) {
    family->ArgNames({"width", "height"})->Args({640, 480})->Args({4000, 3000});
    family->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(prepare, timm, Preprocessing())->Apply(picture_sizes);
BENCHMARK_CAPTURE(prepare, tensorflow, Preprocessing::tensorflow(300, 300))->Apply(picture_sizes);
