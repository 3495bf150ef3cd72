#pragma once

#include "../classifier.hpp"
#include "evidence.hpp"
#include "parts.hpp"

namespace glassnet {

/// A classifier with its lid off. Training asks how the loss changes with each weight; a probe asks
/// how an answer changes with each pixel. It is the same backward pass, carried one layer further.
///
///   input > features > evidence          dinput < dfeatures < devidence
///
/// Slopes are found on `Path`, and answers on `RunPath`. A probe serves one thread at a time.
template <class Path, class RunPath = Path>
class BasicProbe {
public:
    explicit BasicProbe(const ClassifierModel& model, const RunOptions& options = {})
        : BasicProbe(model, for_slopes(options.threads)) {}

    const BasicClassifier<RunPath>& classifier() const { return classifier_; }

    /// The first layer's weights, [kernels, 3, 3, RGB].
    const Tensor<float>& kernels() const { return backbone_.stem.conv.weight.value; }

    /// The output of one part. `ending` can leave out the ReLU6 with which the stem and the last
    /// part end, since a channel that it has silenced has no slope.
    Tensor<float> features(const Tensor<float>& input, int part = last_part,
                           Activation ending = Activation::relu6) {
        expect_index("part", part, last_part + 1);
        part_ = part;
        backbone_.stem.activation = part == 0 ? ending : Activation::relu6;
        backbone_.last.activation = ending;
        Map x = backbone_.stem.forward(input, saved_.stem);
        for (int b = 0; b < part && b < blocks; ++b) {
            x = backbone_.blocks[b].forward(x, saved_.blocks[b]);
        }
        return part == last_part ? backbone_.last.forward(x, saved_.last) : x;
    }

    /// The slope along the input of the latest call to `features`.
    Tensor<float> features_backward(const Tensor<float>& dy) {
        if (part_ == 0) return backbone_.stem.backward(saved_.stem, dy);
        int b = part_ - 1;
        Map dx = part_ == last_part ? backbone_.last.backward(saved_.last, dy)
                                    : backbone_.blocks[b].backward(saved_.blocks[b], dy);
        while (--b >= 0) dx = backbone_.blocks[b].backward(saved_.blocks[b], dx);
        return backbone_.stem.backward(saved_.stem, dx);
    }

    /// For one picture's last features: every class's score, as `classify` gives it,
    std::vector<float> scores(const Tensor<float>& last) const {
        return classifier_.scores(pool_.forward(last).values);
    }

    /// and the evidence behind the scores, [1, classes].
    Tensor<float> evidence(const Tensor<float>& last) const {
        return evidence_.forward(pool_.forward(last));
    }

    Tensor<float> evidence_backward(const Tensor<float>& last, const Tensor<float>& dy) {
        return pool_.backward(last, evidence_.backward(pool_.forward(last), dy));
    }

private:
    using Map = typename Path::Map;
    static constexpr int blocks = Backbone<Path>::block_count;

    BasicProbe(const ClassifierModel& model, const Path& path)
        : classifier_(model, RunPath(path)),
          backbone_(model.network.backbone, path),
          pool_(path.adopt(model.network.pool)),
          evidence_(model, path) {
        for (BatchNorm<float>* norm : backbone_.norms()) norm->frozen = true;
    }

    static Path for_slopes(int threads) {
        Path path(RunOptions{.threads = threads});
        if constexpr (requires { path.weight_gradients; }) path.weight_gradients = false;
        return path;
    }

    BasicClassifier<RunPath> classifier_;
    Backbone<Path> backbone_;
    typename Path::Pool pool_;
    Evidence<Path> evidence_;
    typename Backbone<Path>::Saved saved_;
    int part_ = 0;
};

/// The textbook's loops, for reading and stepping through. glassnet.hpp has the fast `Probe`.
using PlainProbe = BasicProbe<Plain<float>>;

}  // namespace glassnet
