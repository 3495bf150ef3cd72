#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "../layers/sigmoid.hpp"
#include "mining.hpp"
#include "predictions.hpp"

namespace glassnet {

/// How wrong a detector is about a batch: about what is there, and about where.
///
///   loss = (sum of class losses over the mined anchors + sum of box losses over the positives)
///          / max(1, positives in the batch)
///
/// Class loss: each logit x answers its own yes-or-no question, with target y = 1 for the right
/// column (0 for background) and y = 0 for the others:
///   -y log sigmoid(x) - (1 - y) log(1 - sigmoid(x))  =  log(1 + exp(x)) - y * x
///
/// Box loss (Huber's), for each of the four differences d between the code and the truth's code:
///   d^2 / 2 while |d| < 1, and |d| - 1/2 beyond, so that one wild box cannot dominate.
template <std::floating_point T>
struct MultiboxLoss {
    Anchors anchors;
    double min_overlap = 0.5;  ///< The IoU from which an anchor answers for an object.
    HardNegativeMining mining = {};

    /// An anchor that takes part, and what it should have said.
    struct Target {
        int picture, anchor, id;  // id 0 is background, and has no code
        BoxCode code;
    };

    struct Saved {
        std::vector<Target> targets;
        int positives = 0;
        double class_loss = 0, box_loss = 0;  // the two shares of the loss
    };

    /// `truths[n]` are picture n's objects, in fractions of the picture; there may be none.
    T forward(const Predictions<T>& x, const std::vector<std::vector<Truth>>& truths,
              Saved& saved) const {
        check(x, truths);
        saved = {};
        for (int n = 0; n < x.pictures(); ++n) {
            const std::vector<int> matches = match(anchors, truths[n], min_overlap);
            const auto id = [&](int a) { return matches[a] >= 0 ? truths[n][matches[a]].id : 0; };
            std::vector<double> losses(anchors.size());
            for (int a = 0; a < anchors.size(); ++a) losses[a] = class_loss(x.logits(n, a), id(a));

            for (const int a : mining.choose(matches, losses)) {
                Target target{n, a, id(a), {}};
                saved.class_loss += losses[a];
                if (target.id > 0) {
                    target.code = anchors.coder.encode(truths[n][matches[a]].box, anchors.boxes[a]);
                    saved.box_loss += box_loss(x.code(n, a), target.code);
                    saved.positives += 1;
                }
                saved.targets.push_back(target);
            }
        }
        saved.class_loss /= (std::max)(1, saved.positives);
        saved.box_loss /= (std::max)(1, saved.positives);
        return static_cast<T>(saved.class_loss + saved.box_loss);
    }

    /// A small nudge changes neither the matches nor the mined anchors, so they are constants, and
    /// every other anchor has slope 0. The slope of log(1 + exp(x)) is sigmoid(x), and Huber's is d
    /// until it reaches 1:
    ///   dlogit = (sigmoid(x) - y) / positives        dcode = clamp(d, -1, 1) / positives
    Predictions<T> backward(const Predictions<T>& x, const Saved& saved) const {
        const double positives = (std::max)(1, saved.positives);
        Predictions<T> dx = x.zeros();
        for (const auto& [n, a, id, code] : saved.targets) {
            const std::span<const T> logits = x.logits(n, a);
            const std::span<T> dlogits = dx.logits(n, a);
            for (int k = 0; k <= x.classes(); ++k) {
                const double y = k == id ? 1 : 0;
                dlogits[k] = static_cast<T>((sigmoid(logits[k]) - y) / positives);
            }
            for (int i = 0; i < 4 && id > 0; ++i) {
                const double d = x.code(n, a)[i] - code[i];
                dx.code(n, a)[i] = static_cast<T>(std::clamp(d, -1.0, 1.0) / positives);
            }
        }
        return dx;
    }

private:
    /// log(1 + exp(x)) is written as max(x, 0) + log(1 + exp(-|x|)), which cannot overflow.
    static double class_loss(std::span<const T> logits, int id) {
        double loss = -logits[id];
        for (const T x : logits) loss += (std::max)(x, T{0}) + std::log1p(std::exp(-std::abs(x)));
        return loss;
    }

    static double box_loss(std::span<const T> code, const BoxCode& target) {
        double loss = 0;
        for (int i = 0; i < 4; ++i) {
            const double d = std::abs(code[i] - target[i]);
            loss += d < 1 ? d * d / 2 : d - 0.5;
        }
        return loss;
    }

    void check(const Predictions<T>& x, const std::vector<std::vector<Truth>>& truths) const {
        x.expect_anchors(anchors);
        if (std::cmp_not_equal(truths.size(), x.pictures())) {
            throw Error("MultiboxLoss: give one list of objects for each picture");
        }
        for (const std::vector<Truth>& picture : truths)
            for (const Truth& truth : picture) {
                if (truth.box.empty()) throw Error("MultiboxLoss: an object's box has no area");
                if (truth.id < 1 || truth.id > x.classes()) {
                    throw Error("MultiboxLoss: id " + std::to_string(truth.id) + " is not one of " +
                                std::to_string(x.classes()) + " classes, counted from 1");
                }
            }
    }
};

}  // namespace glassnet
