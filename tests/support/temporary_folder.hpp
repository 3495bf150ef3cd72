#pragma once

#include <filesystem>
#include <random>
#include <string>
#include <system_error>

namespace glassnet::test {

/// A new, empty folder that goes away with this object: `folder / "name"` is a path in it.
struct TemporaryFolder {
    std::filesystem::path path;

    TemporaryFolder() {
        const std::filesystem::path parent = std::filesystem::temp_directory_path();
        while (path.empty() || !std::filesystem::create_directory(path)) {
            path = parent / ("glassnet-test-" + std::to_string(std::random_device()()));
        }
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    std::filesystem::path operator/(const std::filesystem::path& name) const { return path / name; }
};

}  // namespace glassnet::test
