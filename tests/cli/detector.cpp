#include <glassnet/io/detector_model.hpp>
#include <glassnet/learn/start_detector.hpp>

#include "run.hpp"
#include "tiny_model.hpp"

using namespace glassnet;
using test::run_glassnet;

TEST_CASE("summary and bench take a detector too") {
    const test::TemporaryFolder folder;
    const std::string model = folder / "boxes.safetensors";
    save_model(model,
               detector_from_classifier(test::tiny_model(), {"ball"}, 64, 64, {}, Random(1)));
    test::check_words(run_glassnet({"summary", model}).out,
                      {"ssdlite", "64 x 64 x 3", "class_heads"});
    for (const std::string work : {"--precision=fp32", "--train"}) {
        const auto outcome =
            run_glassnet({"bench", "--model", model, work, "--batch=2", "--runs=1", "--json"});
        CHECK_MESSAGE(outcome.json().size() == 1, outcome.err);
    }
}
