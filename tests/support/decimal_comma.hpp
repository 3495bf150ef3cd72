#pragma once

#include <clocale>
#include <locale>
#include <string>

#include "data.hpp"

namespace glassnet::test {

/// While it lives, C and C++ both write 1234.5 the German way, as a host program may have asked.
/// False, with the test skipped, where that locale is not installed.
class DecimalComma {
public:
    DecimalComma() : found_(std::setlocale(LC_ALL, name) != nullptr) {
        if (found_) {
            std::locale::global(std::locale(name));
            REQUIRE(std::to_string(0.5) == "0,500000");
        } else {
            skip(std::string("install the locale ") + name + " (Debian: locales-all)");
        }
    }
    DecimalComma(const DecimalComma&) = delete;
    DecimalComma& operator=(const DecimalComma&) = delete;
    ~DecimalComma() { std::locale::global(std::locale::classic()); }

    explicit operator bool() const { return found_; }

private:
    static constexpr const char* name = "de_DE.UTF-8";
    bool found_;
};

}  // namespace glassnet::test
