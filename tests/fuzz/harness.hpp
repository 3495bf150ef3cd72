#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <glassnet/core/error.hpp>

/// Each harness defines this. It may throw `glassnet::Error`; anything else is a finding.
void read_untrusted(std::string_view bytes);

// NOLINTNEXTLINE(misc-definitions-in-headers): a harness is one source file
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        read_untrusted({reinterpret_cast<const char*>(data), size});
    } catch (const glassnet::Error&) {
        return 0;
    }
    return 0;
}
