// What users have stored must open in every later release. Never change these files or answers.
#include <glassnet/io/png.hpp>
#include <glassnet/vision/draw.hpp>

#include "stored.hpp"

using namespace glassnet;
using test::Stored;

namespace {

nlohmann::json stored_answer(const char* model) {
    const auto file = test::source_file("tests/reference/values/format_1_answers.json");
    return nlohmann::json::parse(read_file(file)).at(model);
}

void check_stored_answer(const test::Outcome& outcome, const nlohmann::json& expected) {
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    const nlohmann::json answer = outcome.json().at(0);
    REQUIRE(answer.at("classes").size() == 2);
    for (const nlohmann::json& guess : answer["classes"]) {
        const int index = guess["index"];
        CHECK(guess["label"] == expected["labels"][index]);
        CHECK(std::abs(guess["score"].get<double>() - expected["scores"][index].get<double>()) <
              1e-4);
    }
    const bool unfamiliar = outcome.out.find("unfamiliar") != std::string::npos;
    CHECK(unfamiliar != expected.value("familiar", true));
}

}  // namespace

TEST_CASE_FIXTURE(Stored, "classifiers of format version 1 give the answers that it specifies") {
    Image green(28, 20);
    fill_box(green, {0, 0, 28, 20}, {0, 255, 0});
    check_stored_answer(run(classifier, {"classify", blue, "--json"}), stored_answer("classifier"));
    check_stored_answer(run(taught, {"classify", blue, "--json"}), stored_answer("taught"));
    check_stored_answer(run(taught, {"classify", put("green.png", to_png(green)), "--json"}),
                        stored_answer("taught_on_green"));
}

TEST_CASE_FIXTURE(Stored, "a detector of format version 1 finds the box that it specifies") {
    const nlohmann::json expected = stored_answer("detector");
    const nlohmann::json found =
        run(detector, {"detect", blue, "--json"}).json().at(0).at("detections").at(0);
    CHECK(found["label"] == "box");
    CHECK(std::abs(found["score"].get<double>() - expected["score"].get<double>()) < 1e-4);
    for (int i = 0; i < 4; ++i)
        CHECK(std::abs(found["box"][i].get<double>() - expected["box"][i].get<double>()) < 0.01);
}

TEST_CASE_FIXTURE(Stored, "a checkpoint of format version 1 is resumed where it stopped") {
    const test::Outcome outcome =
        run(classifier, {"train", pictures, "-o", put("run.safetensors", read_file(taught)),
                         "--epochs", "3", "--lr", "0.001", "--freeze", "19", "--resume", "--json"});
    test::check_failure(outcome, 0, {"resuming at epoch 3/3"});
    REQUIRE(outcome.json().size() == 1);
    CHECK(outcome.json()[0]["epoch"] == 3);
    CHECK(outcome.json()[0]["top1"] == 1);
}

TEST_CASE_FIXTURE(Stored, "a file of a newer format version is refused by its name and number") {
    const auto newer = [&](const std::string& name, const std::string& file) {
        return put_changed(name, file, R"("format_version":"1")", R"("format_version":"2")");
    };
    const std::string model = newer("new.safetensors", classifier);
    for (const test::Outcome& outcome :
         {run(model, {"classify", blue}), run(model, {"teach", pictures, "-o", at("a")}),
          run(newer("other/new.safetensors", detector), {"detect", blue}),
          test::run_glassnet({"summary", model}),
          test::run_glassnet({"export", model, "-o", at("a.onnx")})}) {
        test::check_failure(outcome, 1, {"new.safetensors: ", "version 2", "update glassnet"});
    }
    newer("run.checkpoint", at("run.checkpoint"));
    test::check_failure(run(classifier, {"train", pictures, "-o", at("run"), "--resume"}), 1,
                        {"run.checkpoint: ", "version 2", "update glassnet"});
}
