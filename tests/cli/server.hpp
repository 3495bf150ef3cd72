#pragma once

#include <doctest/doctest.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <functional>
#include <string>
#include <thread>
#include <utility>

namespace glassnet::test {

inline std::string http_reply(const std::string& body, int status = 200,
                              const std::string& headers = "") {
    return "HTTP/1.1 " + std::to_string(status) + " Status\r\nConnection: close\r\n" + headers +
           "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

/// A server on a free loopback port. It sends whatever bytes the test gives it, well-formed or not.
class Server {
public:
    /// Gets the path that was asked for, and how many requests came before.
    using Reply = std::function<std::string(const std::string&, int)>;

    std::string address;
    std::atomic<int> requests = 0;

    explicit Server(Reply reply) : reply_(std::move(reply)) {
        std::signal(SIGPIPE, SIG_IGN);  // a client may hang up early
        setenv("no_proxy", "127.0.0.1", 1);
        sockaddr_in local{};
        local.sin_family = AF_INET;
        local.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        socklen_t size = sizeof local;
        REQUIRE(bind(listener_, reinterpret_cast<sockaddr*>(&local), size) == 0);
        REQUIRE(listen(listener_, 8) == 0);
        REQUIRE(getsockname(listener_, reinterpret_cast<sockaddr*>(&local), &size) == 0);
        address = "http://127.0.0.1:" + std::to_string(ntohs(local.sin_port));
        thread_ = std::thread([this] {
            for (pollfd waiting{listener_, POLLIN, 0}; !stopping_;) {
                if (poll(&waiting, 1, 10) > 0) answer(accept(listener_, nullptr, nullptr));
            }
        });
    }
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server() {
        stopping_ = true;
        thread_.join();
        close(listener_);
    }

private:
    void answer(int client) {
        std::string request;
        for (std::array<char, 1024> part{}; !request.ends_with("\r\n\r\n");) {
            const ssize_t size = recv(client, part.data(), part.size(), 0);
            if (size <= 0) break;
            request.append(part.data(), size);
        }
        const std::size_t start = request.find(' ') + 1;
        const std::string path = request.substr(start, request.find(' ', start) - start);
        const std::string bytes = reply_(path, requests++);
        send(client, bytes.data(), bytes.size(), 0);
        shutdown(client, SHUT_WR);
        close(client);
    }

    Reply reply_;
    int listener_ = socket(AF_INET, SOCK_STREAM, 0);
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

}  // namespace glassnet::test
