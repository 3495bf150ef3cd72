#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "../runtime/isa.hpp"

/// What the kernels do, stated without vectors. Everything above them is compiled once, for the
/// plainest CPU, and reaches them through the two tables at the end.
namespace glassnet::fast {

using Index = std::ptrdiff_t;

/// c[r,n] = bias[n] + sum_k a[r,k] * b[k,n] + add[r,n], and then perhaps ReLU6.
/// Every convolution but the depthwise one is this, forwards and backwards.
struct Product {
    int rows, depth, columns;
    const float* a;  // a[r,k] is at r * a_row + k * a_step
    Index a_row, a_step;
    const float* b;  // b[k,n+j] is at n * b_column + k * b_step + j, where n starts a panel
    Index b_column, b_step;
    int panel;  // columns that are computed together
    float* c;   // c[r,n] and add[r,n] are at r * c_row + n
    Index c_row;
    const float* bias = nullptr;
    const float* add = nullptr;
    bool relu6 = false;
    // If a and b hold pairs of integers, each sum is multiplied by a_unit * b_units[n].
    float a_unit = 1;
    const float* b_units = nullptr;
};

/// The two 16-bit integers that lie in the place of one float.
inline std::int32_t pair_at(const float* place) {
    std::int32_t pair = 0;
    std::memcpy(&pair, place, sizeof pair);
    return pair;
}

/// One output row of a 3x3 depthwise convolution.
struct FilterRow {
    std::array<const float*, 3> in;  // the rows under the window; null in the padding
    int in_width, out_width, stride, before, channels;
    const float* weights;  // [10, weights_row]: nine taps and the bias
    Index weights_row;
    void* out;        // floats, or 16-bit integers if it rounds
    Index out_pixel;  // counted in those
    float floor, ceiling;
    bool rounds;
};

/// Copies `count` runs of `length` floats.
struct Runs {
    int count, length;
    const float* from;
    Index from_step;
    float* to;
    Index to_step;
};

/// out[k] = sum_j weights[j] * in[j * in_row + k], rounded and held from 0 to 255.
struct ByteRows {
    static constexpr int fraction_bits = 22;  // of the weights
    static constexpr int run = 32;            // the length is a multiple of this
    int count, length;
    const int* weights;
    const std::uint8_t* in;
    Index in_row;
    std::uint8_t* out;
};

/// out[p,k] = (z[p,k] - mean[k]) * scale[k] + shift[k] + g[p,k] * g_scale[k], then perhaps ReLU6.
/// Batch norm is this in both directions. Without g_scale, g is added as it is.
struct Blend {
    int pixels, channels;
    const float *z, *mean, *scale, *shift;
    float* out;
    const float* g = nullptr;
    const float* g_scale = nullptr;
    bool relu6 = false;
};

/// With d = z[p,k] - centre[k]:   first[k] = sum_p d   second[k] = sum_p d * d
struct Moments {
    int pixels, channels;
    const float *z, *centre;
    float *first, *second;
};

/// g[p,k] = dy[p,k] where 0 < y[p,k] < 6, and 0 elsewhere; without y, g is dy and is not written.
/// If they are wanted: first[k] = sum_p g   second[k] = sum_p g * (z[p,k] - mean[k])
struct Gate {
    int pixels, channels;
    const float *dy, *y, *z, *mean;
    float *g, *first, *second;
};

/// The backward pass of a depthwise convolution, for input pixels that meet the same taps:
///   dx[p,k] = sum_t dy[t][p,k] * w[t][k]        dw[t][k] += sum_p dy[t][p,k] * x[p,k]
struct FilterSlopes {
    int pixels, channels;
    const float* x;
    float* dx;
    Index x_pixel;
    int taps = 0;  // 1, 2, 4 or 9
    std::array<const float*, 9> dy{}, w{};
    std::array<float*, 9> dw{};
};

/// out = x held between 0 and `ceiling`; or, given dy, the backward pass of that.
struct Rectify {
    int count;
    float ceiling;
    const float *x, *dy;
    float* out;
};

/// One output row of max pooling without padding: out = y; or, given dy, out += dx.
struct PoolRow {
    int out_width, channels, height, width, stride;
    Index x_row;
    const float *x, *dy;
    float* out;
};

/// The rule of optim/adam.hpp, with its names.
struct AdamStep {
    int count;
    const float* dw;
    float *w, *m, *s;
    float weight_decay, share1, share2, shrink, step_size, correction2, epsilon;
};

struct Kernels {
    Isa isa;
    int lanes, registers;
    void (*multiply)(const Product&);
    void (*multiply_pairs)(const Product&);
    float (*largest_size)(int count, const float* x);
    void (*narrow)(int count, const float* x, float factor, std::int16_t* out);
    void (*filter_row)(const FilterRow&);
    void (*copy_runs)(const Runs&);
    void (*average_bytes)(const ByteRows&);
};

/// A table of its own, so that a program which only classifies compiles none of these.
struct TrainingKernels {
    void (*moments)(const Moments&);
    void (*blend)(const Blend&);
    void (*gate)(const Gate&);
    void (*filter_slopes)(const FilterSlopes&);
    void (*accumulate)(int count, const float* from, float* to);
    void (*rectify)(const Rectify&);
    void (*pool_row)(const PoolRow&);
    void (*adam_step)(const AdamStep&);
};

}  // namespace glassnet::fast
