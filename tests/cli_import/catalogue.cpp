#include <cli/weights/download.hpp>
#include <cli/weights/fetch.hpp>

#include "../cli/server.hpp"
#include "graphs.hpp"

using namespace glassnet;

namespace {

/// Serves a folder of stand-ins under any address.
struct StandInPublisher {
    std::filesystem::path files;
    test::Server server{[this](const std::string& path, int) {
        return test::http_reply(read_file(files / std::filesystem::path(path).filename()));
    }};
    test::TemporaryFolder cache = {};

    test::Outcome run(const std::vector<std::string>& words) const {
        return test::run_glassnet(
            words, {{"GLASSNET_MIRROR", server.address}, {"GLASSNET_CACHE", cache.path}});
    }
};

}  // namespace

TEST_CASE("the catalogue claims to have run only timm's numbers") {
    for (const cli::CatalogueEntry& entry : cli::catalogue()) {
        CHECK(entry.run_with_published_weights == (entry.name == "mobilenet_v2"));
    }
}

TEST_CASE("Google's MobileNetV2 is fetched on first use" * doctest::test_suite("slow")) {
    const auto files = test::reference_file("tensorflow/tfjs_2018");
    const auto photo = test::shared_data("photos/coffee.png");
    if (!files || !photo) return;
    const StandInPublisher publisher{*files};
    const test::Outcome outcome =
        publisher.run({"classify", *photo, "--model", "mobilenet_v2_google"});
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    test::check_words(outcome.out, {"espresso"});
    CHECK(publisher.server.requests == 5);
}

TEST_CASE("the COCO detector is fetched only if its checksums hold" * doctest::test_suite("slow")) {
    const auto files = test::reference_file("tensorflow/coco_tfjs");
    if (!files) return;
    const StandInPublisher publisher{*files};
    test::check_failure(publisher.run({"fetch", "ssdlite_coco"}), 1, {"shard1of5", "checksum"});

    // model.json and the last shard are the published ones, and keep their checksums.
    cli::CatalogueEntry entry = cli::entry_named("ssdlite_coco");
    for (int i = 1; i <= 4; ++i) {
        entry.files[i].sha256 = cli::sha256(read_file(*files / entry.files[i].name));
    }
    const cli::Cache cache{{publisher.cache.path}, publisher.server.address};
    CHECK(load_detector_model(cache.fetch(entry)).labels.at(17) == "dog");
    const test::Outcome outcome =
        publisher.run({"detect", *test::shared_data("photos/astronaut.png")});
    CHECK_MESSAGE(outcome.status == 0, outcome.err);
}
