// Training walks folders, keeps a cache and replaces its files, all of which differ on Windows.

#include <doctest/doctest.h>

#include <filesystem>

#include "../../tests/learn/toy_run.hpp"

using namespace glassnet;

TEST_CASE("a run in folders with non-ASCII names stops, resumes and learns") {
    test::ToyRun run;
    const std::filesystem::path work = run.folder / from_utf8("งาน été");
    std::filesystem::rename(run.folder / "work", work);
    run.data = work / "data";
    run.output = work / from_utf8("模型.safetensors");
    for (const char* split : {"train", "val"}) {
        std::filesystem::rename(run.data / split / "red", run.data / split / from_utf8("แดง"));
    }
    run.options.cache_bytes = 0;
    run.stop_at("epoch 2/2", 1);
    CHECK(run.train().stopped);
    run.monitor = {};
    run.options.resume = true;
    CHECK_FALSE(run.train().stopped);
    CHECK(Classifier::load(run.output).classify(test::tinted_picture(0, 77))[0].label == "แดง");
}
