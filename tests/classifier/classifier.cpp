#include <glassnet/models/summary.hpp>

#include "models.hpp"

using namespace glassnet;

TEST_CASE("guesses come best first, with their labels, and ties go to the lower index") {
    ClassifierModel model = test::tiny_model({"a", "b", "c"});
    model.network.classifier = Dense<float>(1280, 3);
    model.network.classifier.bias.value[2] = std::log(2.0F);
    const PlainClassifier classifier(model);
    const Image picture = test::noise_picture(50, 40);
    const std::vector<Guess> guesses = classifier.classify(picture, 10);
    REQUIRE(guesses.size() == 3);
    CHECK(guesses[0].label + guesses[1].label + guesses[2].label == "cab");
    CHECK(guesses[0].index == 2);
    CHECK(guesses[0].score == doctest::Approx(0.5));
    CHECK(classifier.classify(picture, 1).size() == 1);
    CHECK_THROWS_AS(classifier.classify(picture, 0), Error);
}

TEST_CASE("a preprocessed picture gives the same answer, and must have the model's size") {
    const PlainClassifier classifier(test::tiny_model());
    const Image picture = test::noise_picture(50, 40);
    CHECK(classifier.embed(preprocess(picture, classifier.preprocessing())) ==
          classifier.embed(picture));
    test::check_error([&] { classifier.embed(normalise(picture, {})); }, {"[1, 24, 33, 3]"});
}

TEST_CASE("the summary gives the published counts") {
    const Summary summary = summarise(MobileNetV2<>(1000));
    CHECK(summary.parameters() == 3'504'872);
    CHECK(summary.multiply_adds() == 300'774'272);
    REQUIRE(summary.layers.size() == 52 + 2);
    CHECK(summary.layers[0].kind == "conv 3x3 stride 2");
    CHECK(summary.layers[51].name == "backbone.last");
    CHECK(summary.layers[51].output == Shape{1, 7, 7, 1280});
    const Summary narrow = summarise(MobileNetV2<>(1001, {.width = 0.35}), 96, 300);
    CHECK(narrow.parameters() == 1'678'409);
    CHECK(narrow.layers[51].output == Shape{1, 3, 10, 1280});
}
