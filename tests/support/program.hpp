#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <iomanip>
#include <sstream>
#include <string>
#include <vector>

#include <glassnet/io/file.hpp>

#include "temporary_folder.hpp"

/// Runs examples and scripts as a user does. For the tests/examples* folders.
namespace glassnet::test {

struct Printed {
    bool succeeded;
    std::string text;  // standard output and standard error

    bool has(const std::string& words) const { return text.find(words) != std::string::npos; }

    double number_after(const std::string& words) const {
        REQUIRE_MESSAGE(has(words), text);
        return std::stod(text.substr(text.find(words) + words.size()));
    }
};

inline Printed run_program(const std::filesystem::path& program,
                           const std::vector<std::string>& arguments,
                           const std::filesystem::path& working_folder = ".") {
    const TemporaryFolder folder;
    std::ostringstream line;
    line << "cd " << working_folder << " && " << program;
    for (const std::string& argument : arguments) line << ' ' << std::quoted(argument);
    line << " >" << folder / "printed" << " 2>&1";
    const bool succeeded = std::system(line.str().c_str()) == 0;
    return {succeeded, read_file(folder / "printed")};
}

inline Printed example(const std::string& name, const std::vector<std::string>& arguments = {},
                       const std::filesystem::path& working_folder = ".") {
    return run_program(std::filesystem::path(GLASSNET_EXAMPLES_DIR) / name, arguments,
                       working_folder);
}

inline void check_printed(const Printed& printed, bool success,
                          const std::vector<std::string>& phrases) {
    INFO(printed.text);
    CHECK(printed.succeeded == success);
    for (const std::string& phrase : phrases) CHECK_MESSAGE(printed.has(phrase), phrase);
}

}  // namespace glassnet::test
