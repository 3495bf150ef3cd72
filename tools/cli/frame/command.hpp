#pragma once

#include <string>
#include <vector>

#include "arguments.hpp"

namespace glassnet::cli {

struct Option {
    std::string name;        ///< "top", or "o,output" to give it a letter too
    std::string value_name;  ///< "K"; empty for a switch
    std::string help;
    std::string fallback = {};  ///< The value when the option is not given, if it has one.
};

/// A subcommand: what its help says, and what it does.
struct Command {
    std::string name;
    /// Such as "PATH..." (one or more), "MODEL" (exactly one), "[NAME]" (at most one) or "".
    std::string operands;
    std::string purpose;
    std::string example;
    std::vector<Option> options;
    /// Returns the exit code. An exception is printed, and gives 1; a `UsageError` gives 2.
    int (*run)(const Arguments&);
};

/// Runs the subcommand that the first word names, and returns the program's exit code.
int run_program(const std::vector<Command>& commands, const std::vector<std::string>& words);

}  // namespace glassnet::cli
