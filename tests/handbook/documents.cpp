// The two pages that map the handbook to the code must keep up with it.
#include <doctest/doctest.h>

#include <filesystem>
#include <string>

#include <glassnet/io/file.hpp>

#include "../support/data.hpp"

using namespace glassnet;

namespace {

/// Checks each link to a file, and that the file has the name that labels the link: [`name`](file).
int check_links(const std::filesystem::path& page) {
    const std::string text = read_file(page);
    int links = 0;
    for (auto at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
        const std::string target = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
        if (target.empty() || target.starts_with("https:")) continue;
        ++links;
        const std::filesystem::path file = page.parent_path() / target;
        CHECK_MESSAGE(std::filesystem::exists(file), page.filename(), " links to ", target);
        if (text[at - 1] != '`' || !std::filesystem::is_regular_file(file)) continue;
        const auto start = text.rfind('`', at - 2) + 1;
        const std::string name = text.substr(start, at - 1 - start);
        CHECK_MESSAGE((target + read_file(file)).find(name) != std::string::npos, name,
                      " is not in ", target);
    }
    return links;
}

}  // namespace

TEST_CASE("every file and function that docs/handbook.md names exists") {
    CHECK(check_links(test::source_file("docs/handbook.md")) > 100);
}

TEST_CASE("examples/README.md lists every example") {
    const auto page = test::source_file("examples/README.md");
    CHECK(check_links(page) > 20);
    const std::string text = read_file(page);
    for (const auto& entry : std::filesystem::directory_iterator(page.parent_path())) {
        const std::string name = entry.path().filename().string();
        if (!name.ends_with(".cpp")) continue;
        CHECK_MESSAGE(text.find("(" + name + ")") != std::string::npos, name, " is not listed");
    }
}
