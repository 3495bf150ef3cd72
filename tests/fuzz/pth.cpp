// PyTorch's files, and the pickles in them. Seeds: tests/reference/values/torch/
#include <cli/torch/layouts.hpp>
#include <cli/torch/pth_file.hpp>

#include "harness.hpp"

void read_untrusted(std::string_view bytes) {
    using namespace glassnet::cli::torch;
    if (!is_pth_file(bytes)) return;
    const PthFile file(bytes);
    const SavedTensors tensors = file.tensors();
    for (const auto& [name, tensor] : tensors) {
        if (tensor.floating) tensor.load();
    }
    file.refuse_other_forms();
    take_network(tensors, "");
}
