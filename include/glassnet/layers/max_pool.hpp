#pragma once

#include <concepts>

#include "../core/tensor.hpp"
#include "window.hpp"

namespace glassnet {

/// Keeps each channel's largest value under a sliding window: that a feature is near, not just
/// where. The default window halves a picture's height and width. Handbook 5.2.
template <std::floating_point T>
struct MaxPool {
    using Number = T;

    Window window;

    explicit MaxPool(Window sliding = {2, 2, 2, Padding::none}) : window(sliding) {}

    /// y[n,r,c,k] = max_u,v x[n,row,col,k]
    /// where (row, col) lies under tap (u, v) of the window at output (r, c).
    Tensor<T> forward(const Tensor<T>& x) const {
        Tensor<T> y(output_shape(x.shape));
        const Slide down = window.down(x.shape), across = window.across(x.shape);
        for (int n = 0; n < y.shape[0]; ++n)
            for (int r = 0; r < down.out; ++r)
                for (int c = 0; c < across.out; ++c)
                    for (int k = 0; k < x.channels(); ++k) {
                        const auto [row, col] = winner(x, down, across, n, r, c, k);
                        y(n, r, c, k) = x(n, row, col, k);
                    }
        return y;
    }

    /// Nudging the winner moves the output by as much; nudging a loser does nothing. Windows may
    /// overlap, so one pixel can win several times:
    ///   dx[n,row,col,k] += dy[n,r,c,k]   at the winner's (row, col)
    Tensor<T> backward(const Tensor<T>& x, const Tensor<T>& dy) const {
        expect_shape("MaxPool::backward", dy.shape, output_shape(x.shape));
        Tensor<T> dx(x.shape);
        const Slide down = window.down(x.shape), across = window.across(x.shape);
        for (int n = 0; n < dy.shape[0]; ++n)
            for (int r = 0; r < down.out; ++r)
                for (int c = 0; c < across.out; ++c)
                    for (int k = 0; k < x.channels(); ++k) {
                        const auto [row, col] = winner(x, down, across, n, r, c, k);
                        dx(n, row, col, k) += dy(n, r, c, k);
                    }
        return dx;
    }

    Shape output_shape(const Shape& input) const {
        window.expect_fit("MaxPool", input);
        return window.output(input, input.channels());
    }

private:
    struct Pixel {
        int row, col;
    };

    /// The first in reading order wins a tie, and the padding never wins.
    Pixel winner(const Tensor<T>& x, Slide down, Slide across, int n, int r, int c, int k) const {
        Pixel best{-1, -1};
        for (int u = 0; u < window.height; ++u)
            for (int v = 0; v < window.width; ++v) {
                const int row = down.source(r, u), col = across.source(c, v);
                if (!down.inside(row) || !across.inside(col)) continue;
                if (best.row < 0 || x(n, row, col, k) > x(n, best.row, best.col, k)) {
                    best = {row, col};
                }
            }
        return best;
    }
};

}  // namespace glassnet
