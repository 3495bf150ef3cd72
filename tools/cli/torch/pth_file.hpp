#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "saved_tensors.hpp"

namespace glassnet::cli::torch {

/// Whether `torch.save` or `torch.jit.save` wrote these bytes.
bool is_pth_file(std::string_view bytes);

/// What `torch.save` writes: a pickle, and the storages to which its tensors refer. Since PyTorch
/// 1.6 they are the records of a zip archive; in the legacy form they follow each other.
class PthFile {
public:
    /// The bytes must outlive this, and this must outlive its tensors.
    explicit PthFile(std::string_view bytes);

    SavedTensors tensors() const;

    /// Throws, with the way out, if the file holds a network in a form that is no state dict.
    void refuse_other_forms() const;

private:
    void read_zip(std::string_view bytes);
    void read_legacy(std::string_view bytes);

    std::map<std::string, std::string> records_;
    std::optional<Pickle> pickle_;
    std::map<std::string_view, std::string_view> storages_;
};

}  // namespace glassnet::cli::torch
