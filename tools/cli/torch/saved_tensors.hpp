#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include <glassnet/core/tensor.hpp>

#include "pickle.hpp"

namespace glassnet::cli::torch {

/// A tensor whose numbers are still in its file.
struct SavedTensor {
    int rank;
    double count;  ///< Of its numbers, as the file claims it.
    bool floating;
    const void* container;  ///< The same for all the tensors of one dict.
    std::function<Tensor<float>()> load;
};

/// By the keys that lead to each, joined with dots: "state_dict.module.features.0.0.weight".
using SavedTensors = std::map<std::string, SavedTensor>;

/// The run of numbers of which a tensor is a view. Tensors may share one.
struct Storage {
    std::string_view type, key;  ///< Such as "FloatStorage" and "12".

    explicit Storage(const Value& reference);
    static bool is_one(const Value& value);

    int bytes_a_number() const;
};

using StorageBytes = std::function<std::string_view(std::string_view key)>;

/// The tensors in a pickle's dicts and lists. All else is passed over. The pickle must outlive
/// the result.
SavedTensors find_tensors(const Pickle& pickle, const StorageBytes& bytes_of);

}  // namespace glassnet::cli::torch
