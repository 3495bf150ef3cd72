#pragma once

#include <stdexcept>

namespace glassnet {

/// The one exception that glassnet throws. Its text names the cause, and the file if there is one.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace glassnet
