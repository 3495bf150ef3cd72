#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "frame_stream.hpp"

namespace glassnet::cli {

/// Calls `answer` with each frame and its number, from 1, on `threads` threads at once. Each answer
/// goes to `use` as soon as those before it have. Only a few frames for each thread are ever under
/// way, so memory stays level. An exception arrives here after all earlier answers.
void answer_frames(FrameStream& frames, int threads,
                   const std::function<std::string(const Image&, std::int64_t)>& answer,
                   const std::function<void(const std::string&)>& use);

}  // namespace glassnet::cli
