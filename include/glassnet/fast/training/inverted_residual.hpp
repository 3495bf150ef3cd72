#pragma once

#include "../inference/inverted_residual.hpp"
#include "expansion.hpp"
#include "filter.hpp"

namespace glassnet::fast {

/// The inverted residual in training. Batch norm must see the whole batch before the next step can
/// start, which leaves two passes over wide data each way:
///
///   forward:    expand > filter > store z            norm > ReLU6 > project
///   backward:   expand < filter < norm < read g      store g < ReLU6 < project
class TrainingBlock : public InvertedResidual<float> {
public:
    struct Saved {
        Expansion expansion;
        Map wide;  // only if reading it back is cheaper than making it again
        Measured filtered, projected;
    };

    TrainingBlock(const TrainingEngine& engine, const InvertedResidual<float>& plain)
        : InvertedResidual<float>(plain), engine_(engine) {}

    Map forward(const View& x, Map* tap = nullptr) const {
        return PackedBlock(engine_, *this).forward(x, tap);
    }

    Map forward(const View& x, Saved& saved, Map* tap = nullptr) {
        expect_pictures("InvertedResidual", x.shape);
        saved = {};
        if (expand) saved.expansion = Expansion(engine_, *expand, x);
        const Expansion& expansion = saved.expansion;
        if (!expand) {
            saved.wide = engine_.keep(x);
        } else if (tap || x.shape.channels() >= channels_worth_storing) {
            saved.wide = engine_.map(x.shape.with_channels(expansion.mixer.out()));
            expansion.mixer.apply(engine_, expansion.centred, saved.wide.data());
        }
        if (tap) *tap = saved.wide;
        with_wide(saved, [&](const Source& wide) {
            saved.filtered = filter_forward(engine_, wide, depthwise.conv, depthwise.norm);
        });

        const Normalised filtered(engine_, saved.filtered.z, saved.filtered.statistics,
                                  Activation::relu6);
        saved.projected = mix_forward(engine_, filtered, project.conv.weight.value, project.norm);

        const Normalised sum(engine_, saved.projected.z, saved.projected.statistics,
                             Activation::linear, adds_input ? x.data : nullptr);
        Map y = engine_.map(sum.shape);
        store(engine_, sum, y.data());
        return y;
    }

    Map backward(const Saved& saved, const View& dy, const Map* dtap = nullptr) {
        const Normalised projected(engine_, saved.projected.z, saved.projected.statistics,
                                   Activation::linear);
        const NormBackward dprojected(engine_, project.norm, projected, dy);

        const Measured& z = saved.filtered;
        const int shards = shard_count(z.z.shape.rows(), project.conv.weight.value.size());
        GateTo g(engine_, z, shards);
        mix_backward(engine_, Normalised(engine_, z.z, z.statistics, Activation::relu6), dprojected,
                     project.conv.weight, shards, &g);

        const Normalised before_relu6(engine_, z.z, z.statistics, Activation::linear);
        const NormBackward dfiltered(depthwise.norm, before_relu6, g.map, g.sums);
        Map dx;
        with_wide(saved, [&](const Source& wide) {
            if (dtap) expect_shape("InvertedResidual::backward", dtap->shape, wide.shape);
            dx = backward_from_filter(saved, wide, dfiltered, dy, dtap ? dtap->data() : nullptr);
        });
        return dx;
    }

private:
    /// Making a wide value again costs a multiply-add for each input channel.
    static constexpr int channels_worth_storing = 48;

    /// Takes a slope back through ReLU6, stores it, and gathers the sums for the norm before that.
    struct GateTo final : Sink {
        const Measured& input;
        Map map;
        ChannelSums sums;

        GateTo(const TrainingEngine& engine, const Measured& saved, int shards)
            : input(saved), map(engine.map(saved.z.shape)), sums(engine, shards, map.shape[3]) {}

        void take(const Task& task, Range pixels, const float* y, float* dy) override {
            sums.add_gated(task, pixels.size(), dy, y, input.z.pixel(pixels.first),
                           input.statistics.mean.data(), map.pixel(pixels.first));
        }

        void announce(Range pixels) const override { fetch(map, pixels); }
    };

    template <class Use>
    static void with_wide(const Saved& saved, const Use& use) {
        if (saved.wide.data()) return use(Stored(saved.wide));
        use(Mixed(saved.expansion.mixer, {saved.expansion.centred}));
    }

    Map backward_from_filter(const Saved& saved, const Source& wide, const Source& dfiltered,
                             const View& dy, const float* dtap) {
        const int shards = shard_count(wide.shape.rows(), saved.expansion.mixer.cost());
        if (expand) {
            ExpansionBackward sink(engine_, saved.expansion, shards, dtap,
                                   adds_input ? dy.data : nullptr);
            filter_backward(engine_, wide, dfiltered, depthwise.conv, shards, sink);
            return sink.finish(*expand);
        }
        Map dx = engine_.map(wide.shape);
        CopyTo sink(dx.data(), dx.shape[3]);
        filter_backward(engine_, wide, dfiltered, depthwise.conv, shards, sink);
        if (dtap) engine_.accumulate(dx.shape.count(), dtap, dx.data());
        if (adds_input) engine_.accumulate(dx.shape.count(), dy.data, dx.data());
        return dx;
    }

    TrainingEngine engine_;
};

}  // namespace glassnet::fast
