#include "models.hpp"

using namespace glassnet;

TEST_CASE("familiarity is judged by the examples' own likeness, within reason") {
    const NearestNeighbours apart{Tensor<float>({2, 3}, {1, 0, 0, 0.28F, 0.96F, 0}), {0, 1}, 2};
    CHECK(familiarity_limit(apart) == doctest::Approx(0.28));
    CHECK(is_familiar(apart, std::vector<float>{0, 0.6F, 0.8F}, 0.28));
    CHECK(!is_familiar(apart, std::vector<float>{0, 0.28F, 0.96F}, 0.28));
    const NearestNeighbours twins{Tensor<float>({2, 1}, {1, 1}), {0, 0}, 1};
    CHECK(familiarity_limit(twins, 0.5) == 0.5);
}

TEST_CASE("a softmax layer's file may come without examples, and then doubts by score alone") {
    const test::TemporaryFolder folder;
    const Image picture = test::noise_picture(40, 40);
    ClassifierModel model =
        test::taught_model(test::tiny_model(), {{picture}, {Image(9, 9)}}, Head::softmax_layer);
    model.examples.familiar_from = 1;
    save_model(folder / "with", model);
    model.examples = {};
    save_model(folder / "without", model);
    CHECK(!Safetensors::read(folder / "without").contains("examples.fingerprints"));

    const Image other = test::cat_photo();
    CHECK(test::FastClassifier::load(folder / "with").consider(other, 1, 0).doubt ==
          Doubt::unfamiliar);
    const auto without = test::FastClassifier::load(folder / "without");
    CHECK(without.consider(other, 1, 0).doubt == Doubt::none);
    CHECK(without.consider(other, 1, 1).doubt == Doubt::low_score);
}

TEST_CASE("a model of flowers is seldom unsure of flowers, and nearly always of other things" *
          doctest::test_suite("slow")) {
    const auto weights = test::timm_file(), data = test::shared_data();
    if (!weights || !data) return;
    std::vector<std::vector<Image>> flowers;
    for (const std::filesystem::path& folder : list_folder(*data / "flowers/train").folders) {
        flowers.push_back(test::pictures_in(folder, 40));
    }
    const test::FastClassifier classifier(
        test::taught_model(test::published_model(*weights), flowers, Head::nearest_neighbours));
    const auto unsure_share = [&](const std::vector<Image>& pictures) {
        double unsure = 0;
        for (const Image& picture : pictures)
            unsure += classifier.consider(picture).unsure() ? 1 : 0;
        return unsure / static_cast<double>(pictures.size());
    };
    CHECK(unsure_share(test::pictures_in(*data / "flowers/val", 150)) < 0.35);
    CHECK(unsure_share(test::pictures_in(*data / "imagenet/val", 50)) >= 0.9);
}
