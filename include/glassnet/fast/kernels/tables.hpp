#pragma once

/// The kernels take some seconds to compile, in every source file that runs a fast network. A large
/// project can pay that once: define GLASSNET_SEPARATE_KERNELS everywhere, and include
/// <glassnet/fast/kernels/targets.hpp> in exactly one source file.

#include "jobs.hpp"

#ifdef GLASSNET_SEPARATE_KERNELS
namespace glassnet::fast {
const Kernels& kernels_for(Isa isa);
const TrainingKernels& training_kernels_for(Isa isa);
}  // namespace glassnet::fast
#else
#include "targets.hpp"
#endif
