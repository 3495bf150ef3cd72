#pragma once

#include <glassnet/classifier.hpp>

#include "../frame/json_lines.hpp"

namespace glassnet::cli {

inline JsonValue guess_json(const Guess& guess) {
    return {{"index", guess.index}, {"label", guess.label}, {"score", guess.score}};
}

}  // namespace glassnet::cli
