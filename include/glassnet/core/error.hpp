#pragma once

#if __cplusplus < 202002L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 202002L)
#error "glassnet needs C++20: compile with -std=c++20, or /std:c++20 in Visual Studio."
#endif

#include <stdexcept>

namespace glassnet {

/// What glassnet throws. Its text names the cause, and the file if there is one.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Finite weights that are so large that no answer comes of them.
struct UnsoundModel : Error {
    UnsoundModel() : Error("the model gave NaN or infinity; its weights are unsound") {}
};

}  // namespace glassnet
