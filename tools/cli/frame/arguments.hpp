#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <glassnet/core/error.hpp>

namespace glassnet::cli {

/// A mistake on the command line, as opposed to one in a file.
struct UsageError : Error {
    using Error::Error;
};

/// What the user typed. Options go by their long names, without the dashes. The getters throw a
/// `UsageError` for a value that does not fit, or that is neither given nor has a fallback.
struct Arguments {
    std::vector<std::string> operands;
    std::map<std::string, std::string> values;  // fallbacks included
    std::set<std::string> given;

    /// Whether the user gave this switch or option.
    bool has(const std::string& name) const { return given.contains(name); }

    const std::string& text(const std::string& name) const;
    int integer(const std::string& name, int lowest, int highest) const;
    double number(const std::string& name, double lowest, double highest) const;
};

/// Throws if writing `output` would replace `input`, under whatever name.
void refuse_to_overwrite(const std::filesystem::path& input, const std::filesystem::path& output);

/// For commands that read a data set, whose files are too many to compare and may lie anywhere:
/// the output may only replace a file of its own `kind_of_file`, which none of those is.
void refuse_to_replace_other_than(const std::string& kind, const std::filesystem::path& output);

}  // namespace glassnet::cli
