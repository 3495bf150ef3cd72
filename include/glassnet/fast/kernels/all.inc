// The kernel source, included once for each instruction set. jobs.hpp states what each kernel does.

// x, held between 0 and the ceiling. A NaN stays a NaN, so that training can notice it.
GLASSNET_INLINE Vec held_below(Vec ceiling, Vec x) { return smaller(ceiling, larger(splat(0), x)); }
GLASSNET_INLINE Vec relu6(Vec x) { return held_below(splat(6), x); }

// The backward pass of that: dy where 0 < x < ceiling, and 0 elsewhere.
GLASSNET_INLINE Vec where_between(Vec x, Vec ceiling, Vec dy) {
    return where_less(splat(0), x, where_less(x, ceiling, dy));
}

// Calls body(k, io) for each vector of channels; `io` loads and stores as many lanes as exist.
template <class Body>
GLASSNET_INLINE void for_each_vector(int channels, const Body& body) {
    int k = 0;
    for (; k + lanes <= channels; k += lanes) body(k, Whole{});
    if (k < channels) body(k, first_lanes(channels - k));
}

// Calls body(first, last, k, io) for short runs of pixels. A channel's constants stay in registers
// along a run, and memory is still read nearly in order.
template <class Body>
GLASSNET_INLINE void for_each_run(int pixels, int channels, int run, const Body& body) {
    for (int first = 0; first < pixels; first += run) {
        const int last = pixels - first < run ? pixels : first + run;
        for_each_vector(channels,
                        [&](int k, auto io) GLASSNET_INLINE_LAMBDA { body(first, last, k, io); });
    }
}

#include "arithmetic.inc"
#include "narrow.inc"

#include "average_bytes.inc"
#include "batch_norm.inc"
#include "copy_runs.inc"
#include "depthwise.inc"
#include "elementwise.inc"
#include "max_pool.inc"
#include "multiply.inc"

inline constexpr Kernels kernels = {
    isa,          lanes,  registers,  multiply<Floats>, multiply<Integers>,
    largest_size, narrow, filter_row, copy_runs,        average_bytes};
inline constexpr TrainingKernels training_kernels = {moments,    blend,   gate,     filter_slopes,
                                                     accumulate, rectify, pool_row, adam_step};
