#include <cli/weights/download.hpp>

#include "../support/errors.hpp"
#include "server.hpp"

using namespace glassnet;
using test::http_reply;

namespace {

std::string download_five_bytes(const std::string& address) {
    return cli::download(address, {.bytes = 5, .first_pause = std::chrono::milliseconds(1)});
}

}  // namespace

TEST_CASE("sha256 gives the standard's digest of abc") {
    CHECK(cli::sha256("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST_CASE("a download follows a redirection") {
    const test::Server server([](const std::string& path, int) {
        return path == "/new" ? http_reply("hello")
                              : http_reply("moved", 302, "Location: /new\r\n");
    });
    CHECK(download_five_bytes(server.address + "/old") == "hello");
}

TEST_CASE("a download outlasts a busy server, a dropped connection and a cut-off body") {
    const test::Server server([](const std::string&, int earlier) {
        const std::string whole = http_reply("hello");
        return std::array{http_reply("", 503), std::string(), whole.substr(0, whole.size() - 2),
                          whole}
            .at(earlier);
    });
    CHECK(download_five_bytes(server.address + "/file") == "hello");
    CHECK(server.requests == 4);
}

TEST_CASE("a download gives up, at once if trying again cannot help") {
    const auto requests_until_error = [](const std::string& reply, const std::string& cause) {
        const test::Server server([&](const std::string&, int) { return reply; });
        test::check_error([&] { download_five_bytes(server.address + "/file"); },
                          {server.address + "/file", cause});
        return server.requests.load();
    };
    CHECK(requests_until_error(http_reply("", 500), "500") == 4);
    CHECK(requests_until_error(http_reply("hel"), "only 3 of 5 bytes") == 4);
    CHECK(requests_until_error(http_reply("", 404), "404") == 1);
    CHECK(requests_until_error(http_reply("hello and more"), "more than 5 bytes") == 1);
}
