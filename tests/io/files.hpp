#pragma once

#include <doctest/doctest.h>

#include <string>

#include <glassnet/io/file.hpp>

#include "../support/data.hpp"
#include "../support/errors.hpp"
#include "../support/mutation.hpp"
#include "../support/temporary_folder.hpp"

namespace glassnet::test {

/// The bytes of a file that tests/reference/small_files.py wrote.
inline std::string small_file(const std::string& name) {
    return read_file(source_file("tests/reference/values/files/" + name));
}

inline std::string replaced(std::string text, const std::string& old, const std::string& with) {
    REQUIRE(text.find(old) != std::string::npos);
    return text.replace(text.find(old), old.size(), with);
}

inline const std::string lfs_pointer =
    "version https://git-lfs.github.com/spec/v1\noid sha256:55ea\nsize 14184144\n";

}  // namespace glassnet::test
