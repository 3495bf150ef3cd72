#include <archive.h>
#include <archive_entry.h>

#include <cli/frame/archive.hpp>
#include <cli/frame/lazy_library.hpp>
#include <cli/weights/download.hpp>
#include <cli/weights/fetch.hpp>

#include "graphs.hpp"

using namespace glassnet;
using test::check_failure;
using test::Conversion;

namespace {

using ArchivedFiles = std::map<std::string, std::string>;

/// The name's ending chooses the format.
std::string write_archive(const std::string& path, const ArchivedFiles& files) {
    using cli::libarchive;
    archive* writer = GLASSNET_LAZY(libarchive, archive_write_new)();
    GLASSNET_LAZY(libarchive, archive_write_set_format_filter_by_ext)(writer, path.c_str());
    GLASSNET_LAZY(libarchive, archive_write_open_filename)(writer, path.c_str());
    for (const auto& [name, content] : files) {
        archive_entry* entry = GLASSNET_LAZY(libarchive, archive_entry_new)();
        GLASSNET_LAZY(libarchive, archive_entry_set_pathname)(entry, name.c_str());
        GLASSNET_LAZY(libarchive, archive_entry_set_mode)(entry, AE_IFREG | 0644);
        GLASSNET_LAZY(libarchive, archive_entry_set_size)(entry, std::ssize(content));
        GLASSNET_LAZY(libarchive, archive_write_header)(writer, entry);
        GLASSNET_LAZY(libarchive, archive_write_data)(writer, content.data(), content.size());
        GLASSNET_LAZY(libarchive, archive_entry_free)(entry);
    }
    REQUIRE(GLASSNET_LAZY(libarchive, archive_write_free)(writer) == ARCHIVE_OK);
    return path;
}

}  // namespace

TEST_CASE_FIXTURE(Conversion, "an archive converts as the graph in it does") {
    const std::string graph = test::tiny_graph_file("detector.pb"), content = read_file(graph);
    const std::vector<std::string> labels = {"--labels", test::tiny_graph_file("label_map.pbtxt")};
    test::check_words(convert(graph, labels).out, {"classes: 2, from ball to café"});
    const std::string expected = read_file(model);
    for (const std::string name : {"a.zip", "a.tar", "a.tar.gz", "a.tar.xz"}) {
        std::filesystem::remove(model);
        convert(write_archive(folder / name, {{"./modèle/detector.pb", content},
                                              {"./modèle/notes.txt", "\nnotes"},
                                              {"__MACOSX/modèle/._detector.pb", content}}),
                labels);
        CHECK((read_file(model) == expected));
    }
}

TEST_CASE_FIXTURE(Conversion, "unsound sources are named, and nothing is written") {
    const std::string graph = read_file(test::tiny_graph_file("detector.pb"));
    check_failure(attempt(file_with("a.pb", graph)), 1, {"a.pb", "3 classes", "--labels"});
    check_failure(attempt(file_with("cut.pb", graph.substr(0, graph.size() - 3))), 1,
                  {"cut.pb", "cut off"});
    check_failure(attempt(write_archive(folder / "two.zip", {{"a.pb", graph}, {"b.pb", graph}})), 1,
                  {"two.zip", "both a.pb and b.pb"});
    check_failure(attempt(write_archive(folder / "out.tar", {{"../a.pb", graph}})), 1,
                  {"out.tar", "outside"});
    check_failure(attempt(write_archive(folder / "none.zip", {{"a", "1"}, {"b", "2"}})), 1,
                  {"none.zip", "no checkpoint"});
    check_failure(attempt(file_with("long.zip", "PK\3\4" + test::many_times("PK\1\2", 20'001))), 1,
                  {"long.zip", "20,000 entries"});
    const std::string whole = write_archive(folder / "a.tar.gz", {{"a.pb", graph}});
    check_failure(attempt(file_with("cut.tgz", read_file(whole).substr(0, 500))), 1,
                  {"cut.tgz", "cannot be unpacked"});
    CHECK_FALSE(std::filesystem::exists(model));

    const std::string before = read_file(whole);
    CHECK(test::run_glassnet({"convert", whole, "-o", whole}).status != 0);
    CHECK((read_file(whole) == before));
    test::check_error([&] { cli::read_archive(whole, 1000, [](const auto&, const auto&) {}); },
                      {"limit of 1000 bytes"});
}

TEST_CASE_FIXTURE(Conversion, "a model that is a zip archive inside is not taken for a folder") {
    const std::string keras =
        write_archive(folder / "a.zip", {{"config.json", "{}"}, {"model.weights.h5", "\x89HDF"}});
    check_failure(attempt(keras), 1, {"a.zip: this is a Keras file", "frozen.pb"});
    const std::string pth = read_file(test::source_file("tests/reference/values/torch/whole.pth"));
    check_failure(attempt(write_archive(folder / "b.zip", {{"run/best.pth", pth}})), 1,
                  {"b.zip/run/best.pth", "whole pickled model"});
}

TEST_CASE_FIXTURE(Conversion, "a catalogue entry may be an archive, with its checksum's start") {
    const std::string archive = read_file(write_archive(
        folder / "zoo.tar.gz",
        {{"zoo/frozen_inference_graph.pb", read_file(test::tiny_graph_file("detector.pb"))},
         {"zoo/checkpoint", "notes"}}));
    cli::CatalogueEntry entry = cli::entry_named("ssdlite_coco_zoo");
    entry.files = {{"zoo.tar.gz", 0, cli::sha256(archive).substr(0, 8)}};
    entry.labels = {"a", "b", "c"};
    const cli::Cache cache{{folder.path}, "offline"};
    CHECK(load_detector_model(cache.fetch(entry)).labels == entry.labels);
    CHECK_FALSE(entry.files[0].matches(archive + " "));
}
