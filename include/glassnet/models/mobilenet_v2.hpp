#pragma once

#include "../layers/dropout.hpp"
#include "backbone.hpp"

namespace glassnet {

/// The whole classifier. Handbook 5.3.
///
///   pictures [n, 224, 224, 3] > features [n, 7, 7, 1280] > fingerprint [n, 1280] > logits
template <class Path = Plain<float>>
struct MobileNetV2 {
    using Number = typename Path::Number;
    using T = Number;

    Backbone<Path> backbone;
    typename Path::Pool pool;
    Dropout<T> dropout{0.2};
    typename Path::Dense classifier;

    /// What the backward pass needs from the forward pass.
    struct Saved {
        typename Backbone<Path>::Saved backbone;
        typename Path::Map features;
        typename Dropout<T>::Saved dropout;
        Tensor<T> fingerprint;  // after dropout
    };

    /// All weights start at zero: load or initialise them.
    explicit MobileNetV2(int classes, const BackboneConfig& config = {})
        : backbone(config), classifier(config.features(), classes) {}

    /// The same network on another path.
    template <class From>
    MobileNetV2(const MobileNetV2<From>& from, const Path& path)
        : backbone(from.backbone, path),
          pool(path.adopt(from.pool)),
          dropout(from.dropout),
          classifier(path.adopt(from.classifier)) {}

    Tensor<T> embed(const Tensor<T>& pictures) const {
        return pool.forward(backbone.forward(pictures));
    }

    /// In use: logits, [n, classes].
    Tensor<T> forward(const Tensor<T>& pictures) const {
        return classifier.forward(embed(pictures));
    }

    /// In training: with batch statistics and dropout, and keeping what `backward` needs.
    Tensor<T> forward(const Tensor<T>& pictures, Saved& saved) {
        saved.features = backbone.forward(pictures, saved.backbone);
        saved.fingerprint = dropout.forward(pool.forward(saved.features), saved.dropout);
        return classifier.forward(saved.fingerprint);
    }

    /// Backpropagation: adds to every parameter's gradient, and returns the pictures' gradient.
    Tensor<T> backward(const Saved& saved, const Tensor<T>& dlogits) {
        const Tensor<T> dfingerprint = classifier.backward(saved.fingerprint, dlogits);
        const Tensor<T> dpooled = dropout.backward(saved.dropout, dfingerprint);
        const auto dfeatures = pool.backward(saved.features, dpooled);
        return backbone.backward(saved.backbone, dfeatures);
    }

    NamedTensors<T> tensors() {
        NamedTensors<T> all;
        append(all, "backbone", backbone.tensors());
        append(all, "classifier", classifier.tensors());
        return all;
    }
};

}  // namespace glassnet
