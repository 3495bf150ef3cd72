#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "box.hpp"

namespace glassnet {

/// (ty, tx, th, tw), in the order of the published network.
using BoxCode = std::array<double, 4>;

/// The network does not say where a box is, but how it differs from an anchor: how far its centre
/// lies off, in anchor sizes, and the logarithm of how much larger it is.
///
///   ty = 10 * (centre y - anchor's centre y) / anchor's h      th = 5 * log(h / anchor's h)
///   tx = 10 * (centre x - anchor's centre x) / anchor's w      tw = 5 * log(w / anchor's w)
///
/// The four scales bring a typical code to about 1.
struct BoxCoder {
    double y_scale = 10, x_scale = 10, h_scale = 5, w_scale = 5;

    /// The box must not be empty.
    BoxCode encode(const Box& box, const Box& anchor) const {
        return {y_scale * (box.centre_y() - anchor.centre_y()) / anchor.h,
                x_scale * (box.centre_x() - anchor.centre_x()) / anchor.w,
                h_scale * std::log(box.h / anchor.h), w_scale * std::log(box.w / anchor.w)};
    }

    Box decode(const BoxCode& code, const Box& anchor) const {
        const auto [ty, tx, th, tw] = code;
        return Box::from_centre(anchor.centre_x() + tx / x_scale * anchor.w,
                                anchor.centre_y() + ty / y_scale * anchor.h,
                                anchor.w * growth(tw / w_scale), anchor.h * growth(th / h_scale));
    }

    bool operator==(const BoxCoder&) const = default;

private:
    /// exp, held far below overflow.
    static double growth(double exponent) { return std::exp((std::min)(exponent, 20.0)); }
};

}  // namespace glassnet
