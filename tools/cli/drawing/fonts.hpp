#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include <glassnet/core/tensor.hpp>

namespace glassnet::cli {

/// The system's fonts: fontconfig finds one for each character, HarfBuzz puts the marks in
/// their places, and stb_truetype draws them. Any threads may share it.
class Fonts {
public:
    /// Throws if no font is installed.
    Fonts();
    ~Fonts();

    /// One line of UTF-8 text as [rows, columns] of ink, from 0 to 255, with letters `size` pixels
    /// to the em. It ends after `max_width` columns. There is no result if the text would come out
    /// wrong: no font has one of its characters, or it runs from right to left.
    std::optional<Tensor<std::uint8_t>> render(std::string_view text, int size,
                                               int max_width) const;

private:
    struct Finder;
    std::unique_ptr<Finder> finder_;
};

}  // namespace glassnet::cli
