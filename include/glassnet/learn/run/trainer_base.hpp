#pragma once

#include <utility>

#include "../../models/run_options.hpp"
#include "../data/picture_reader.hpp"

namespace glassnet {

/// What the trainers of classifiers and of detectors are both given.
template <class LearnPath>
class TrainerBase {
public:
    explicit TrainerBase(ReadPicture read, const RunOptions& options = {}, Monitor monitor = {})
        : read_(std::move(read)),
          threads_(options.threads),
          monitor_(std::move(monitor)),
          path_(RunOptions{.threads = options.threads}),
          precision_(options.precision) {
        if constexpr (requires { path_.input_gradient; }) path_.input_gradient = false;
    }

protected:
    /// Many pictures go fastest with one to each thread, so a network starts none of its own.
    RunOptions for_many_pictures() const { return {1, precision_}; }

    void expect_fp32() const {
        if (precision_ != Precision::fp32) throw Error("training needs precision fp32");
    }

    ReadPicture read_;
    int threads_;
    Monitor monitor_;
    LearnPath path_;

private:
    Precision precision_;
};

}  // namespace glassnet
