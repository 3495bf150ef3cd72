#pragma once

#include <doctest/doctest.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>

/// Finds the data that is not in the repository. A test begins:
///
///   const auto folder = test::shared_data("imagenet/val");
///   if (!folder) return;
namespace glassnet::test {

using MaybePath = std::optional<std::filesystem::path>;

inline std::string environment(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
    return value ? value : "";
}

/// Says that the running test lacks something. In CI that is a failure.
inline void skip(const std::string& why) {
    const doctest::detail::TestCase* running = doctest::getContextOptions()->currentTest;
    std::printf("SKIPPED \"%s\": %s\n", running ? running->m_name : "", why.c_str());
    if (environment("CI") == "true") FAIL_CHECK("no test may be skipped in CI: " << why);
}

/// A file of the repository itself, such as "examples/photos/coffee.png".
inline std::filesystem::path source_file(const std::filesystem::path& relative) {
    return std::filesystem::path(GLASSNET_SOURCE_DIR) / relative;
}

inline MaybePath find_data(const char* variable, const std::filesystem::path& default_folder,
                           const std::filesystem::path& relative, const std::string& what) {
    const std::string set = environment(variable);
    const std::filesystem::path folder = set.empty() ? default_folder : std::filesystem::path(set);
    const std::filesystem::path path = relative.empty() ? folder : folder / relative;
    if (!folder.empty() && std::filesystem::exists(path)) return path.lexically_normal();
    const std::string missing = folder.empty() ? "" : path.string() + " is missing; ";
    skip(missing + "set " + variable + " to the folder of " + what);
    return std::nullopt;
}

/// A file or folder of the public test sets, such as "formats/exif".
inline MaybePath shared_data(const std::filesystem::path& relative = {}) {
    return find_data("GLASSNET_TEST_DATA", source_file("../shared/data"), relative, "test data");
}

/// One of the files that timm publishes: "model.safetensors" or "config.json". "" is the folder.
inline MaybePath timm_file(const std::filesystem::path& name = "model.safetensors") {
    return find_data("GLASSNET_TEST_TIMM", {}, name, "timm's model.safetensors and config.json");
}

/// A file or folder that tests/reference/make has written.
inline MaybePath reference_file(const std::filesystem::path& relative) {
    return find_data("GLASSNET_TEST_REFERENCES", {}, relative, "what tests/reference/make wrote");
}

}  // namespace glassnet::test
