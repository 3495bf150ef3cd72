#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "window.hpp"

namespace glassnet {

/// A type's bare name, such as "Dense" for glassnet::Dense<float>. The compiler spells it out in
/// this function's own signature, so a layer need not state it.
template <class Layer>
std::string bare_name() {
#if defined(_MSC_VER) && !defined(__clang__)
    const std::string_view signature = __FUNCSIG__, marker = "bare_name<";
#else
    const std::string_view signature = __PRETTY_FUNCTION__, marker = "Layer = ";
#endif
    std::string name;
    int depth = 0;  // of template arguments
    for (const char letter : signature.substr(signature.find(marker) + marker.size())) {
        if (letter == '<') ++depth;
        if (depth == 0 && (letter == ';' || letter == ']' || letter == '>')) break;
        if (depth == 0) name += letter;
        if (letter == '>') --depth;
    }
    return name.substr(name.find_last_of(": ") + 1);
}

/// What messages and model files call a layer: "ReLU", or "Conv2d 3x3 stride 2 padding same".
template <class Layer>
std::string layer_name(const Layer& layer) {
    std::string name = bare_name<Layer>();
    if constexpr (requires { layer.window.padding; }) {
        constexpr std::array paddings = {"symmetric", "same", "none"};
        const Window& window = layer.window;
        name += " " + std::to_string(window.height) + "x" + std::to_string(window.width) +
                " stride " + std::to_string(window.stride) + " padding " +
                paddings.at(static_cast<std::size_t>(window.padding));
    }
    return name;
}

}  // namespace glassnet
