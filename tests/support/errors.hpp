#pragma once

#include <doctest/doctest.h>

#include <initializer_list>
#include <string>

#include <glassnet/core/error.hpp>

namespace glassnet::test {

/// Checks that `action` throws an `Error` whose text has all these words in it.
template <class Action>
void check_error(const Action& action, std::initializer_list<std::string> words) {
    std::string message = "(nothing was thrown)";
    try {
        action();
    } catch (const Error& error) {
        message = error.what();
    }
    for (const std::string& word : words) {
        CHECK_MESSAGE(message.find(word) != std::string::npos, "no '", word, "' in: ", message);
    }
}

}  // namespace glassnet::test
