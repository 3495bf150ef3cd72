#include <iterator>

#include "files.hpp"

#if __has_include(<sys/resource.h>)
#include <sys/resource.h>
#include <sys/wait.h>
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

TEST_CASE("a program that is killed in the middle of a write leaves the old file whole") {
    const test::TemporaryFolder folder;
    write_file(folder / "model", "old");
    if (fork() == 0) {
        const rlimit tight{1 << 20, 1 << 20};
        std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
        setrlimit(RLIMIT_FSIZE, &tight);
        write_file(folder / "model", std::string(2 << 20, 'x'));
        _exit(0);
    }
    int status = 0;
    wait(&status);
    CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
    CHECK(read_file(folder / "model") == "old");
}

TEST_CASE("writing keeps a private file private, and follows a link unless we made up its name") {
    const test::TemporaryFolder folder;
    const fs::perms owner = fs::perms::owner_read | fs::perms::owner_write;
    write_file(folder / "real", "old");
    fs::permissions(folder / "real", owner);
    fs::create_symlink("real", folder / "link");
    write_file(folder / "link", "new");
    CHECK(read_file(folder / "real") == "new");
    CHECK(fs::status(folder / "real").permissions() == owner);

    write_file(folder / "link", "drawn", Writing::by_product);
    CHECK(read_file(folder / "real") == "new");
    CHECK(read_file(folder / "link") == "drawn");
}
#endif
