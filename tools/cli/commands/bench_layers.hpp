#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <glassnet/fast/inference.hpp>
#include <glassnet/models/summary.hpp>

/// `bench --layers`: the real network, on a path whose parts note their own times.
namespace glassnet::cli {

template <class Action>
double milliseconds_of(const Action& action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    const std::chrono::duration<double, std::milli> spent =
        std::chrono::steady_clock::now() - start;
    return spent.count();
}

struct PartTimes {
    std::string kind;
    Shape input, output;
    std::int64_t multiply_adds = 0;
    std::vector<double> milliseconds = {};
};

/// In the order of their first run.
using PassTimes = std::vector<std::shared_ptr<PartTimes>>;

template <class PlainPart>
class Timed {
public:
    Timed(const fast::Inference& path, PassTimes& pass, const PlainPart& plain, std::string kind)
        : plain_(plain), fast_(path.adopt(plain)), pass_(&pass) {
        times_->kind = std::move(kind);
    }

    template <class... Tap>
    auto forward(const fast::View& x, Tap... tap) const {
        decltype(fast_.forward(x, tap...)) y;
        times_->milliseconds.push_back(milliseconds_of([&] { y = fast_.forward(x, tap...); }));
        if (times_->milliseconds.size() == 1) {
            Summary summary;
            if constexpr (!std::is_same_v<PlainPart, Plain<float>::Pool>) {
                summary.add("", plain_, x.shape);
            }
            times_->input = x.shape;
            times_->output = y.shape;
            times_->multiply_adds = summary.multiply_adds();
            pass_->push_back(times_);
        }
        return y;
    }

private:
    PlainPart plain_;
    decltype(std::declval<fast::Inference>().adopt(plain_)) fast_;
    PassTimes* pass_;
    std::shared_ptr<PartTimes> times_ = std::make_shared<PartTimes>();
};

struct TimedPath {
    using Number = float;
    using Map = fast::Map;
    using Stem = Timed<Plain<float>::Stem>;
    using Block = Timed<Plain<float>::Block>;
    using PointwiseBlock = Timed<Plain<float>::PointwiseBlock>;
    using DepthwiseBlock = Timed<Plain<float>::DepthwiseBlock>;
    using Pool = Timed<Plain<float>::Pool>;
    using Dense = Timed<Plain<float>::Dense>;

    fast::Inference path;
    PassTimes* pass;

    Stem adopt(const Plain<float>::Stem& part) const { return {path, *pass, part, "stem"}; }
    Block adopt(const Plain<float>::Block& part) const { return {path, *pass, part, "block"}; }
    PointwiseBlock adopt(const Plain<float>::PointwiseBlock& part) const {
        return {path, *pass, part, "pointwise"};
    }
    DepthwiseBlock adopt(const Plain<float>::DepthwiseBlock& part) const {
        return {path, *pass, part, "depthwise"};
    }
    Pool adopt(const Plain<float>::Pool& part) const { return {path, *pass, part, "pool"}; }
    Dense adopt(const Plain<float>::Dense& part) const { return {path, *pass, part, "dense"}; }
};

/// Multiply-adds a millisecond on one core: the best of many runs of the matrix kernel, on a few
/// whole tiles whose operands stay in the first-level cache.
inline double measure_peak(const fast::Inference& path) {
    constexpr int pixels = 24, out = 48, repeats = 100;
    const int in = path.precision() == Precision::int16 ? 192 : 96;
    const Tensor<float> w({out, in}), x({pixels, in});
    const fast::Mixer mixer(path, fast::matrix(w), {}, Activation::linear, path.precision());
    const fast::Map input = path.keep(x), y = path.map({pixels, out});
    double best = 1e9;
    for (int round = 0; round < 300; ++round) {
        best = std::min(best, milliseconds_of([&] {
                            for (int i = 0; i < repeats; ++i)
                                mixer.apply(input.data(), pixels, y.data());
                        }));
    }
    return double{repeats} * pixels * in * out / best;
}

}  // namespace glassnet::cli
