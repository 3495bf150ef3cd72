#include <iterator>

#include "files.hpp"

#if __has_include(<sys/resource.h>)
#include <sys/resource.h>
#include <csignal>
#endif

using namespace glassnet;
namespace fs = std::filesystem;

TEST_CASE("a written file reads back, under any name, and leaves nothing beside it") {
    const test::TemporaryFolder folder;
    const fs::path path = folder / from_utf8("แมว é.bin");
    for (const std::string& bytes :
         {std::string("a\r\n\0\x1A", 5), std::string(), std::string(200'000, 'x')}) {
        write_file(path, bytes);
        CHECK(read_file(path) == bytes);
    }
    CHECK(to_utf8(path.filename()) == "แมว é.bin");
    CHECK(std::distance(fs::directory_iterator(folder.path), {}) == 1);
    test::check_error([&] { read_file(path, 1000); }, {"แมว", "limit of 1000"});
}

TEST_CASE("a file that cannot be read or written is named") {
    const test::TemporaryFolder folder;
    test::check_error([&] { read_file(folder / "absent"); }, {"absent: cannot open"});
    test::check_error([&] { read_file(folder.path); }, {"is a folder"});
    test::check_error([&] { write_file(folder / "no/such", "x"); }, {"such: cannot write"});
    test::check_error([&] { write_file(folder.path, "x"); }, {"is a folder"});
}

#if __has_include(<sys/resource.h>)
TEST_CASE("a write that runs out of room leaves the old file whole") {
    const test::TemporaryFolder folder;
    write_file(folder / "model", "old");
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit tight{1 << 20, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    CHECK_THROWS_AS(write_file(folder / "model", std::string(2 << 20, 'x')), Error);
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
    CHECK(read_file(folder / "model") == "old");
    CHECK(std::distance(fs::directory_iterator(folder.path), {}) == 1);
}

TEST_CASE("writing keeps a link a link, and a private file private") {
    const test::TemporaryFolder folder;
    const fs::perms owner = fs::perms::owner_read | fs::perms::owner_write;
    write_file(folder / "real", "old");
    fs::permissions(folder / "real", owner);
    fs::create_symlink("real", folder / "link");
    write_file(folder / "link", "new");
    CHECK(read_file(folder / "real") == "new");
    CHECK(fs::status(folder / "real").permissions() == owner);
}
#endif
