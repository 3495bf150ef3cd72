#include "download.hpp"

#include <curl/curl.h>
#include <openssl/sha.h>

#include <array>
#include <memory>
#include <thread>

#include <glassnet/core/error.hpp>

#include "../frame/lazy_library.hpp"
#include "../frame/progress.hpp"
#include "../frame/terminal.hpp"

namespace glassnet::cli {
namespace {

constexpr std::size_t largest_download = std::size_t{1} << 30;

/// One attempt at a download.
struct Transfer {
    std::size_t limit;
    Progress progress;
    std::string body = {};
    std::string problem = {};  // empty after a success
    bool may_pass = false;

    static std::size_t receive(char* data, std::size_t /*one*/, std::size_t size, void* self) {
        Transfer& transfer = *static_cast<Transfer*>(self);
        if (size > transfer.limit - transfer.body.size()) return 0;
        transfer.body.append(data, size);
        transfer.progress.show(static_cast<std::int64_t>(transfer.body.size() / 1000));
        return size;
    }

    void run(const std::string& address) {
        const std::unique_ptr<CURL, void (*)(CURL*)> curl(
            GLASSNET_LAZY(libcurl, curl_easy_init)(), GLASSNET_LAZY(libcurl, curl_easy_cleanup));
        const auto set = GLASSNET_LAZY(libcurl, curl_easy_setopt);
        std::array<char, CURL_ERROR_SIZE> message{};
        set(curl.get(), CURLOPT_ERRORBUFFER, message.data());
        set(curl.get(), CURLOPT_URL, address.c_str());
        set(curl.get(), CURLOPT_USERAGENT, "glassnet/" GLASSNET_VERSION);
        set(curl.get(), CURLOPT_FOLLOWLOCATION, 1L);
        set(curl.get(), CURLOPT_MAXREDIRS, 10L);
        set(curl.get(), CURLOPT_FAILONERROR, 1L);
        set(curl.get(), CURLOPT_CONNECTTIMEOUT, 15L);
        set(curl.get(), CURLOPT_LOW_SPEED_LIMIT, 100L);  // bytes a second...
        set(curl.get(), CURLOPT_LOW_SPEED_TIME, 30L);    // ...for this long, mean a stall
        set(curl.get(), CURLOPT_WRITEFUNCTION, &Transfer::receive);
        set(curl.get(), CURLOPT_WRITEDATA, this);

        const CURLcode result = GLASSNET_LAZY(libcurl, curl_easy_perform)(curl.get());
        long status = 0;
        GLASSNET_LAZY(libcurl, curl_easy_getinfo)(curl.get(), CURLINFO_RESPONSE_CODE, &status);
        if (result == CURLE_WRITE_ERROR) {
            problem = "the server sent more than " + std::to_string(limit) + " bytes";
        } else if (result == CURLE_HTTP_RETURNED_ERROR) {
            problem = "the server answered with HTTP status " + std::to_string(status);
            may_pass = status >= 500 || status == 408 || status == 429;
        } else if (result != CURLE_OK) {
            problem = message[0] != 0 ? message.data() : "error " + std::to_string(result);
            may_pass = result != CURLE_PEER_FAILED_VERIFICATION;
        }
    }
};

}  // namespace

std::string download(const std::string& address, const DownloadOptions& options) {
    if (!address.starts_with("https://") && !address.starts_with("http://")) {
        throw Error(address + ": an address must begin with https:// or http://");
    }
    const auto expected = static_cast<std::size_t>(options.bytes);
    const std::string name = address.substr(address.rfind('/') + 1);
    std::chrono::milliseconds pause = options.first_pause;
    for (int attempt = 1;; ++attempt, pause *= 2) {
        Transfer transfer{expected > 0 ? expected : largest_download,
                          Progress(name, options.bytes / 1000, "kB")};
        transfer.run(address);
        if (transfer.problem.empty() && transfer.body.size() < expected) {
            transfer.problem = "only " + std::to_string(transfer.body.size()) + " of " +
                               std::to_string(expected) + " bytes arrived";
            transfer.may_pass = true;
        }
        if (transfer.problem.empty()) return std::move(transfer.body);
        if (!transfer.may_pass || attempt >= options.attempts) {
            throw Error("cannot download " + address + ": " + transfer.problem);
        }
        warn(name + ": " + transfer.problem + "; trying again");
        std::this_thread::sleep_for(pause);
    }
}

std::string sha256(std::string_view bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    GLASSNET_LAZY(libcrypto, SHA256)(data, bytes.size(), digest.data());
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const unsigned char byte : digest) text += {digits[byte / 16], digits[byte % 16]};
    return text;
}

}  // namespace glassnet::cli
