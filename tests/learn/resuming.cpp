#include <doctest/doctest.h>

#include <filesystem>
#include <limits>
#include <string>
#include <vector>

#include "../support/errors.hpp"
#include "../support/mutation.hpp"
#include "toy_run.hpp"

using namespace glassnet;

TEST_CASE("pitfall: 10 steps, a stop and 10 more equal 20 steps" * doctest::test_suite("slow")) {
    for (const bool from_random : {false, true}) {
        test::ToyRun whole, parts, other;
        for (test::ToyRun* run : {&whole, &parts, &other}) {
            run->options = {.epochs = 5, .batch = 2};  // four steps an epoch
            run->from_random = from_random;
        }
        CHECK(!whole.train().stopped);

        parts.stop_at("epoch 3/5", 2);
        const RunResult first = parts.train();
        CHECK(first.stopped);
        CHECK(4 * first.state.finished_epochs() + first.state.step == 10);
        parts.options.resume = true;
        parts.stop_at("validating", 1, 3);
        CHECK(parts.train().state.step == 4);
        parts.monitor = {};
        parts.threads = 2;
        CHECK(!parts.train().stopped);
        CHECK(parts.result() == whole.result());

        other.options.seed = 1;
        other.train();
        CHECK(other.result() != whole.result());
    }
}

TEST_CASE("pitfall: resuming works after a move, and names changed data or settings") {
    test::ToyRun run;
    run.stop_at("epoch 2/2", 1);
    run.train();
    const std::string saved = run.result();
    run.monitor = {};
    const auto train = [&] { run.train(); };
    test::check_error(train, {"model.checkpoint", "unfinished", "--resume"});

    std::filesystem::rename(run.folder / "work", run.folder / "moved");
    run.data = run.folder / "moved/data";
    run.output = run.folder / "moved/model.safetensors";
    run.options = {.epochs = 3, .batch = 4, .flip = false, .resume = true};
    run.start.network.backbone.stem.conv.weight.value[0] += 1;
    test::check_error(train, {"epochs was 2, and is now 3", "flip was on", "start model was"});

    run.start = test::toy_start_model();
    run.options = {.epochs = 2, .batch = 4, .resume = true};
    std::filesystem::rename(run.data / "train/red/0.ppm", run.data / "train/blue/new.ppm");
    test::put_picture(run.data / "val/red/1.ppm", test::tinted_picture(1, 1));
    test::check_error(
        train, {"new pictures: blue/new.ppm", "gone: red/0.ppm", "labels: red/1.ppm (validation)"});
    CHECK(run.result() == saved);

    std::filesystem::rename(run.data / "train/blue/new.ppm", run.data / "train/red/0.ppm");
    test::put_colours(run.data / "val", 2, 1);
    CHECK(run.train().state.finished_epochs() == 2);
}

TEST_CASE("pitfall: a second run keeps the first one's files") {
    test::ToyRun run;
    run.options.epochs = 1;
    run.train();
    const std::string first = run.result();
    run.options.resume = true;
    run.train();  // has nothing left to do
    run.options = {.epochs = 1, .seed = 1};
    run.train();
    CHECK(run.result() != first);
    run.output = run.folder / "work/model.1.safetensors";
    CHECK(run.result() == first);
    CHECK(std::filesystem::exists(run.folder / "work/model.1.html"));
}

namespace {

/// The least that the loop needs: one weight that should reach 1. Picture 2 turns bad in epoch 2.
struct PoisonedTask {
    using Sample = int;

    Parameter<float> weight{{1}};
    Manifest pictures;
    bool in_gradient = false;

    int size() const { return 4; }
    std::string file(int i) const { return "picture" + std::to_string(i); }
    Sample sample(int i, const Random& /*random*/) const { return i; }
    double learn(const std::vector<int>& batch, int step, const Random& /*random*/) {
        const float poison =
            step >= 4 && batch[0] == 2 ? std::numeric_limits<float>::quiet_NaN() : 0;
        weight.grad[0] += weight.value[0] - 1 + (in_gradient ? poison : 0);
        return in_gradient ? 1 : poison;
    }
    NamedTensors<float> tensors() { return {{"weight", weight}}; }
    double rate_factor(const std::string& /*name*/) const { return 1; }
    Plain<float> path() const { return Plain<float>(); }
    const Manifest& manifest() const { return pictures; }
    Figures start() { return validate(); }
    Figures validate() { return {{"weight", weight.value[0]}}; }
    bool is_better(const Figures& a, const Figures& b) const { return a[0].value > b[0].value; }
    void keep_as_best(const std::filesystem::path& output) { save_safetensors(output, tensors()); }
    void recall_best(const std::filesystem::path& /*output*/) {}
    std::string report(const RunPlan& /*plan*/, const RunState& /*state*/) const { return ""; }
};

}  // namespace

TEST_CASE("pitfall: NaN stops the run, names the step and files, and spares the checkpoint") {
    const test::TemporaryFolder folder;
    const RunPlan plan{.files = RunFiles(folder / "m"), .epochs = 3, .rate = 0.1};
    PoisonedTask task;
    SUBCASE("in the loss") {}
    SUBCASE("in the gradient alone") { task.in_gradient = true; }
    test::check_error([&] { TrainingLoop(task, plan, 1, {}).run(); },
                      {"NaN", "epoch 2/3, step ", "\n  picture2\n"});
    const Safetensors checkpoint = Safetensors::read(plan.files.checkpoint);
    CHECK(read_run_state(checkpoint).finished_epochs() == 1);
    CHECK(checkpoint.tensor("network.weight")[0] > 0.2);
    CHECK(Safetensors::read(plan.files.model).tensor("weight") ==
          checkpoint.tensor("network.weight"));
}

TEST_CASE("weights that an epoch's last step ruined are traced to that step") {
    struct RuinedTask : PoisonedTask {
        static Figures validate() { throw UnsoundModel(); }
    } task;
    const test::TemporaryFolder folder;
    const RunPlan plan{.files = RunFiles(folder / "m"), .epochs = 3, .rate = 0.1};
    test::check_error([&] { TrainingLoop(task, plan, 1, {}).run(); },
                      {"NaN", "epoch 1/3, step ", "\n  picture"});
}

TEST_CASE("a damaged checkpoint, or one from a later release, is refused") {
    const test::TemporaryFolder folder;
    const RunPlan plan{.files = RunFiles(folder / "m"), .rate = 0.1, .resume = true};
    PoisonedTask task;
    task.pictures.add({1}, "a.jpg");
    TrainingLoop(task, plan, 1, {}).run();
    test::check_error([&] { load_classifier_model(plan.files.checkpoint); },
                      {"m.checkpoint", "this is a checkpoint"});
    std::string valid = read_file(plan.files.checkpoint);
    const auto resume = [&](const std::string& bytes) {
        write_file(plan.files.checkpoint, bytes);
        TrainingLoop(task, plan, 1, {}).run();
    };
    CHECK(test::count_refused_mutations(valid, 500, resume) > 300);
    const std::size_t steps = 8 + little_endian(valid, 0, 8) +
                              Safetensors::view(valid).entries.at("optimiser.0.steps").begin;
    test::check_error([&] { resume(std::string(valid).replace(steps, 4, "~~~~")); }, {"no count"});
    test::check_error([] { run_number(parse_json("-1e308")); }, {"no run gives"});
    valid[valid.find(R"("format_version":"1")") + 18] = '2';
    test::check_error([&] { resume(valid); }, {"m.checkpoint", "version 2", "update glassnet"});
}
