#include <doctest/doctest.h>

#include <atomic>
#include <string>
#include <vector>

#include "../support/tensors.hpp"
#include "timm_start.hpp"
#include "toy_run.hpp"

using namespace glassnet;

TEST_CASE("training starts from what teaching makes, and never keeps a worse model") {
    test::ToyRun run;
    SUBCASE("from a taught model with TensorFlow's preprocessing") {
        run.start.preprocessing = Preprocessing::tensorflow(32, 24);
        run.start = run.trainer()
                        .teach(run.start, read_training_data(run.data), Head::nearest_neighbours)
                        .model;
    }
    SUBCASE("from a feature extractor") { REQUIRE(run.start.labels.empty()); }
    run.options.rate = 10;  // ruins the network
    const RunState state = run.train().state;
    const Taught taught = run.trainer().teach(run.start, read_training_data(run.data));
    CHECK(state.history[0].figures == taught.validation.figures());
    CHECK(figure(state.history[2].figures, "top1") < 1);

    const Evaluation kept =
        run.trainer().evaluate(load_classifier_model(run.output), read_evaluation_data(run.data));
    CHECK(kept.figures() == state.best().figures);
    CHECK(kept.top1() >= taught.validation.top1());
}

TEST_CASE("fine-tuning keeps folded statistics, frozen parts and the start's answers") {
    test::ToyRun run;  // its running statistics are 0 and 1, as after folding
    run.options = {.epochs = 1, .rate = 1e-5, .freeze = 3};
    const RunState state = run.train().state;
    CHECK(figure(state.history[1].figures, "top1") == 1);
    const Safetensors file = run.checkpoint();
    for (const NamedTensor<float>& tensor : run.start.network.backbone.tensors()) {
        const bool same = file.tensor("network.backbone." + tensor.name) == *tensor.value;
        const bool frozen = tensor.name.starts_with("stem") ||
                            tensor.name.starts_with("blocks.0.") ||
                            tensor.name.starts_with("blocks.1.");
        CHECK_MESSAGE(same == (frozen || !tensor.grad), tensor.name);
    }
}

TEST_CASE("pitfall: a frozen backbone gives the same features in both modes and in any batch") {
    MobileNetV2<fast::Training> network(test::toy_start_model().network,
                                        fast::Training({.threads = 1}));
    for (BatchNorm<float>* norm : network.backbone.norms()) norm->frozen = true;
    const Image picture = test::tinted_picture(0, 1, 32, 32);
    const Tensor<float> alone = network.embed(normalise(picture, {}));
    for (const int neighbour : {1, 2}) {
        Tensor<float> batch({2, 32, 32, 3});
        normalise(picture, {}, batch, 0);
        normalise(test::tinted_picture(neighbour, 2, 32, 32), {}, batch, 1);
        Backbone<fast::Training>::Saved saved;
        Tensor<float> both = network.pool.forward(network.backbone.forward(batch, saved));
        both.values.resize(1280);
        CHECK(test::relative_error(Tensor<float>(alone.shape, both.values), alone) < 1e-4);
    }
}

TEST_CASE("pitfall: 17 pictures at batch 16, and batches of one, end with finite weights") {
    test::ToyRun run(8);
    test::put_picture(run.data / "train/red/extra.ppm", test::tinted_picture(0, 99));
    run.from_random = true;  // batch statistics, on a last map of 1 x 1
    run.options = {.epochs = 1, .batch = 16};
    SUBCASE("16") {}
    SUBCASE("1") { run.options.batch = 1; }
    CHECK(is_finite(run.train().state.history[1].loss));
    const Safetensors file = run.checkpoint();
    for (const auto& [name, entry] : file.entries) {
        Tensor<float> tensor = file.tensor(name);
        CHECK_NOTHROW(expect_sound(NamedTensors<float>{{name, tensor}}));
    }
}

TEST_CASE("pitfall: by default 16 pictures are learned by heart" * doctest::test_suite("slow")) {
    test::ToyRun run(0);
    std::filesystem::remove_all(run.data);
    Random random(5);
    for (int i = 0; i < 16; ++i) {  // coloured patches, under labels that follow no rule
        Image patches(3, 3);
        for (std::uint8_t& v : patches.pixels) v = static_cast<std::uint8_t>(random.below(256));
        for (const char* split : {"train", "val"}) {
            const std::string name = std::to_string(i % 4) + "/" + std::to_string(i) + ".ppm";
            test::put_picture(run.data / split / name, resize(patches, 64, 64));
        }
    }
    run.options = {.size = 64};
    SUBCASE("from random weights") { run.from_random = true; }
    SUBCASE("from timm's") {
        const auto start = test::timm_start();
        if (!start) return;
        run.start = *start;
    }
    CHECK(figure(run.train().state.history.back().figures, "top1") == 1);
}

TEST_CASE("pitfall: one seed gives the same weights on 1, 2 and 7 threads, whatever the cache") {
    std::vector<std::string> results;
    for (const int threads : {1, 2, 7}) {
        test::ToyRun run;
        run.from_random = true;
        run.threads = threads;
        run.options.epochs = 1;
        if (threads == 2) run.options.cache_bytes = 10'000;
        std::atomic<int> decoded = 0;
        run.read = [&](const std::filesystem::path& file) { return ++decoded, read_image(file); };
        run.train();
        results.push_back(run.result());
        CHECK(decoded == 12);
    }
    CHECK(results[1] == results[0]);
    CHECK(results[2] == results[0]);
}
