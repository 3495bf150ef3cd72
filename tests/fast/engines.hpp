#pragma once

#include <string>
#include <vector>

#include <glassnet/fast/inference.hpp>
#include <glassnet/fast/kernels/prelude.hpp>
#include <glassnet/fast/training.hpp>

/// The kernels with AVX-512's lane count and tile sizes, on portable vectors. So that logic is
/// tested on every machine, whether or not it has the instructions.
#if defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wpsabi"
// clang-format off
namespace glassnet::fast::sixteen_lanes {
inline constexpr Isa isa = Isa::portable;
inline constexpr int lanes = 16, registers = 32;
#include <glassnet/fast/kernels/vector_portable.inc>
#include <glassnet/fast/kernels/pairs_portable.inc>
#include <glassnet/fast/kernels/all.inc>
}  // namespace glassnet::fast::sixteen_lanes
// clang-format on
#endif

namespace glassnet::test {

/// A training path for each set of kernels that can run here.
inline std::vector<fast::Training> every_target(int threads) {
    std::vector<fast::Training> paths;
    for (const fast::Isa isa : fast::supported_isas()) paths.emplace_back(RunOptions{threads}, isa);
#if defined(__GNUC__)
    paths.emplace_back(fast::TrainingEngine({threads}, fast::sixteen_lanes::kernels,
                                            fast::sixteen_lanes::training_kernels));
#endif
    return paths;
}

/// The same kernels and thread count, with 16-bit integers.
inline fast::Inference with_integers(const fast::Engine& engine) {
    const RunOptions options{engine.threads(), Precision::int16};
    if (engine.isa() != fast::Isa::portable) return fast::Inference(options, engine.isa());
    return fast::Inference(fast::Engine(options, engine.kernels()));
}

inline std::string describe(const fast::Engine& engine) {
    return std::string(fast::name(engine.isa())) + ", " + std::to_string(engine.kernels().lanes) +
           " lanes, " + std::to_string(engine.threads()) + " threads";
}

}  // namespace glassnet::test
