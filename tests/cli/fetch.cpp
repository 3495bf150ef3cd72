#include <future>

#include <cli/weights/download.hpp>
#include <cli/weights/fetch.hpp>

#include "../support/errors.hpp"
#include "run.hpp"
#include "server.hpp"
#include "tiny_model.hpp"

using namespace glassnet;
using test::http_reply;
using test::run_glassnet;

namespace {

/// A publisher of a model in two files.
struct Publisher {
    test::TemporaryFolder folder;
    std::string weights = test::tiny_timm_file(), config = "{}";
    test::Server server{[this](const std::string& path, int) {
        return http_reply(path == "/config.json" ? config : weights);
    }};
    cli::CatalogueEntry entry{"tiny",
                              "A tiny model",
                              "MIT",
                              server.address + "/",
                              true,
                              {{"model.safetensors", std::ssize(weights), cli::sha256(weights)},
                               {"config.json", 0, cli::sha256(config)}},
                              {"a", "b", "c"},
                              Preprocessing()};
    cli::Cache cache{{folder / "cache"}};
};

std::ptrdiff_t entries_in(const std::filesystem::path& folder) {
    return std::distance(std::filesystem::recursive_directory_iterator(folder), {});
}

/// Permissions do not bind root, so while this lives root acts as another user.
struct OrdinaryUser {
    bool was_root = geteuid() == 0 && seteuid(65534) == 0;
    ~OrdinaryUser() { CHECK((!was_root || seteuid(0) == 0)); }
};

}  // namespace

TEST_CASE_FIXTURE(Publisher, "fetch downloads every file and keeps only the converted model") {
    CHECK(cache.find(entry).empty());
    const std::filesystem::path model = cache.fetch(entry);
    CHECK(server.requests == 2);
    CHECK(cache.find(entry) == model);
    CHECK(entries_in(folder / "cache") == 1);
    CHECK(load_classifier_model(model).labels == entry.labels);
    CHECK(load_classifier_model(model).origin == "A tiny model. Licence: MIT");
}

TEST_CASE_FIXTURE(Publisher, "a wrong checksum leaves nothing behind") {
    entry.files[1].sha256 = cli::sha256("other");
    test::check_error([&] { cache.fetch(entry); }, {"config.json", "checksum", "try again"});
    CHECK(entries_in(folder / "cache") == 0);
}

TEST_CASE_FIXTURE(Publisher, "the publisher's files in the cache spare the download, if sound") {
    const std::filesystem::path original = cache.fetch_original(entry);
    CHECK(read_file(original / "config.json") == config);
    std::filesystem::rename(original / "model.safetensors", folder / "cache/model.safetensors");
    cache.fetch(entry);
    CHECK(server.requests == 2);
    write_file(original / "config.json", "{ }");
    cache.fetch(entry);
    CHECK(server.requests == 3);
}

TEST_CASE_FIXTURE(Publisher, "a read-only cache is read, and the model goes to the next folder") {
    using std::filesystem::perms;
    cache.fetch_original(entry);
    std::filesystem::permissions(folder.path, perms::all);
    std::filesystem::permissions(folder / "cache", perms(0555));
    {
        const OrdinaryUser user;
        test::check_error([&] { cache.fetch(entry); }, {"GLASSNET_CACHE"});
        cache.folders.push_back(folder / "home");
        CHECK(cache.fetch(entry) == folder / "home/tiny.safetensors");
        CHECK(cache.find(entry) == folder / "home/tiny.safetensors");
    }
    CHECK(server.requests == 2);
    std::filesystem::permissions(folder / "cache", perms::owner_all);
}

TEST_CASE("a failed download says how to go on without it") {
    const test::TemporaryFolder cache;
    const test::Server server([](const std::string&, int) { return http_reply("", 404); });
    const test::Outcome outcome =
        run_glassnet({"classify", test::sample_photo()},
                     {{"GLASSNET_CACHE", cache.path}, {"GLASSNET_MIRROR", server.address}});
    test::check_failure(outcome, 1,
                        {server.address + "/mobilenet_v2/model.safetensors", "404", "try again",
                         cache / "mobilenet_v2/model.safetensors"});
    CHECK(entries_in(cache.path) == 0);
    test::check_words(run_glassnet({"fetch"}).out, {"mobilenet_v2\n", "Apache-2.0", "Not fetched"});
}

TEST_CASE("two commands fetch the published model at once, and then it works offline") {
    const auto published = test::timm_file();
    if (!published) return;
    const test::Server server(
        [&](const std::string&, int) { return http_reply(read_file(*published)); });
    const test::TemporaryFolder cache;
    const std::string model = cache / "mobilenet_v2.safetensors";
    const auto fetch = [&] {
        return run_glassnet({"fetch", "mobilenet_v2"},
                            {{"GLASSNET_CACHE", cache.path}, {"GLASSNET_MIRROR", server.address}});
    };
    auto other = std::async(std::launch::async, fetch);
    CHECK(fetch().out == model + "\n");
    CHECK(other.get().out == model + "\n");
    CHECK(entries_in(cache.path) == 1);

    std::filesystem::resize_file(model, 1'000'000);
    test::check_words(fetch().err, {"cut off", "saved"});

    const test::Outcome offline = run_glassnet({"classify", test::sample_photo(), "--json"},
                                               {{"GLASSNET_CACHE", cache.path}});
    CHECK(offline.err.empty());
    CHECK(offline.json().at(0)["classes"][0]["index"] == 967);
}
