#include <glassnet/explain/calibration.hpp>

#include "models.hpp"

using namespace glassnet;

TEST_CASE("the calibration error weighs each bin's gap by its share of the answers") {
    const auto said = [](float score, bool right) {
        return Decision{0, 0, right ? 0 : 1, score, 0};
    };
    // Three of mean score 0.96, of which two are right; and one of 0.5, which is right.
    const std::vector<Decision> answers = {said(1, true), said(0.95F, true), said(0.93F, false),
                                           said(0.5F, true)};
    CHECK(reliability(answers)[9].count == 3);
    CHECK(reliability(answers)[4].count == 1);
    CHECK(calibration_error(answers) == doctest::Approx(0.75 * (0.96 - 2.0 / 3) + 0.25 * 0.5));
    CHECK(calibration_error({}) == 0);
}

TEST_CASE("the fitted temperature is PyTorch's, and makes the scores more honest") {
    const auto file = test::reference_file("explain.safetensors");
    if (!file) return;
    const Safetensors expected = Safetensors::read(*file);
    const Tensor<float> all = expected.tensor<float>("logits"),
                        truths = expected.tensor<float>("truths");
    std::vector<std::vector<float>> logits;
    std::vector<Decision> answers;
    for (int n = 0; n < all.rows(); ++n) {
        logits.emplace_back(&all(n, 0), &all(n, 0) + all.channels());
        answers.push_back(judge(Softmax<float>().forward(tempered(logits[n], 1)).values,
                                static_cast<int>(truths[n])));
    }
    const double temperature = fit_temperature(logits, answers);
    CHECK(temperature == doctest::Approx(expected.tensor<float>("temperature")[0]).epsilon(1e-3));
    const std::vector<Decision> after = at_temperature(logits, answers, temperature);
    CHECK(calibration_error(after) < calibration_error(answers) / 2);
    CHECK(top_k(after, 1) == top_k(answers, 1));
}

TEST_CASE("a few right answers do not make a model certain") {
    const std::vector<std::vector<float>> logits(8, {1, 0});
    const std::vector<Decision> answers(8, {0, 0, 0, 0.73F, 0.73F});
    const double temperature = fit_temperature(logits, answers);
    CHECK(at_temperature(logits, answers, temperature)[0].guess_score ==
          doctest::Approx(0.95).epsilon(1e-3));
}

TEST_CASE("a model file keeps its temperature, and teaching starts afresh") {
    const test::TemporaryFolder folder;
    const Image picture = test::noise_picture(40, 40);
    ClassifierModel model = test::tiny_model();
    save_model(folder / "plain", model);
    CHECK(!Safetensors::read(folder / "plain").metadata.contains("temperature"));
    model.temperature = 2;
    save_model(folder / "warm", model);

    const auto odds = [&](const char* name) {
        const std::vector<Guess> guesses =
            test::FastClassifier::load(folder / name).classify(picture);
        return guesses[0].score / guesses[2].score;
    };
    CHECK(odds("warm") == doctest::Approx(std::sqrt(odds("plain"))));
    CHECK(test::taught_model(model, {{picture}, {Image(9, 9)}}, Head::softmax_layer).temperature ==
          1);
    model.temperature = 0;
    CHECK_THROWS_WITH(save_model(folder / "cold", model), doctest::Contains("temperature"));
}
