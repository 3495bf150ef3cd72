#include <glassnet/classifier.hpp>
#include <glassnet/io/image_file.hpp>

#include "../learn/toy_data.hpp"
#include "../support/pictures.hpp"
#include "run.hpp"
#include "tiny_model.hpp"

using namespace glassnet;

namespace {

/// A tiny model and a picture, and a way to run commands with that model.
struct Workbench {
    test::TemporaryFolder folder;
    std::string model = folder / "tiny.safetensors", picture = folder / "noise.ppm";

    Workbench() {
        save_model(model, test::tiny_model({"ant", "honey bee", "bumble bee"}));
        write_file(picture, test::noise_picture(1));
    }

    test::Outcome run(std::vector<std::string> words) const {
        words.insert(words.end(), {"--model", model, "--threads", "1"});
        return test::run_glassnet(words);
    }
};

}  // namespace

TEST_CASE("explain writes a page and its pictures, and replaces only its own files") {
    const Workbench bench;
    const std::string out = bench.folder / "new/out";
    const auto explain = [&](const std::string& picture, const std::string& channels = "last:7") {
        return bench.run({"explain", picture, "-o", out, "--class", "Honey_Bee", "--steps", "1",
                          "--channels", channels, "--json"});
    };
    CHECK(explain(bench.picture).json().at(0)["class"]["index"] == 1);
    test::check_words(read_file(out + "/index.html"), {"honey bee", "channel 7", "Grad-CAM"});
    CHECK(read_image(out + "/saliency.png").width == 32);

    test::check_failure(explain(out + "/seen.png"), 1, {"seen.png", "is an input too"});
    test::check_failure(explain(bench.picture, "blocks.17:0"), 2, {"blocks.16"});
    CHECK(explain(bench.picture, "stem:0, blocks.3:1").status == 0);
    write_file(out + "/index.html", "my own page");
    test::check_failure(explain(bench.picture), 1, {"index.html", "another folder"});
    CHECK(read_file(out + "/index.html") == "my own page");
}

TEST_CASE("fool refuses what cannot work, and writes nothing when it fails") {
    const Workbench bench;
    const std::string out = bench.folder / "out.png";
    const auto fool = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"fool", bench.picture, "-o", out});
        return bench.run(words);
    };
    test::check_failure(fool({"--target", "bee"}), 2, {"honey bee (1)", "bumble bee (2)"});
    test::check_failure(fool({"--target", "3"}), 2, {"0 to 2"});
    test::check_failure(fool({"--method", "patch"}), 2, {"--target"});
    test::check_failure(fool({"--size", "0.2"}), 2, {"--size", "iterated"});
    test::check_failure(fool({"--precision", "int16"}), 2, {"fp32"});
    test::check_failure(bench.run({"fool", bench.picture, "-o", out + ".jpg"}), 2, {"JPEG"});

    ClassifierModel stubborn = test::tiny_model();
    stubborn.network.classifier.bias.value[0] = 1000;
    save_model(bench.model, stubborn);
    test::check_failure(fool({"--method", "fgsm", "--plain"}), 1, {"not fooled"});
    CHECK(!std::filesystem::exists(out));

    for (const char* method : {"iterated", "fgsm", "patch"})
        test::check_failure(fool({"--method", method, "--target", "ant"}), 1, {"already"});
    CHECK(!std::filesystem::exists(out));

    ClassifierModel torn = test::tiny_model({"ant", "bee"});  // it says "bee" by a hair
    const PlainClassifier before(torn);
    const std::vector<float> logits = before.logits(before.embed(read_image(bench.picture)));
    torn.network.classifier.bias.value[1] += logits[0] - logits[1] + 1e-4F;
    save_model(bench.model, torn);
    CHECK(fool({"--method", "patch", "--target", "ant", "--steps", "20"}).status == 0);
    CHECK(read_image(bench.folder / "out.patch.png").width == 13);
    test::check_failure(bench.run({"fool", out, "-o", out}), 1, {"is an input too"});
}

TEST_CASE("the PNG that fool saves fools classify" * doctest::test_suite("slow")) {
    const auto weights = test::timm_file();
    if (!weights) return;
    const Workbench bench;
    save_model(
        bench.model,
        import_timm(*weights, read_labels(test::source_file("weights/imagenet_classes.txt"))));
    const std::string out = bench.folder / "out.png", coffee = test::sample_photo();
    const auto answer = [&] {
        return bench.run({"classify", out, "--json"}).json().at(0)["classes"][0]["label"];
    };

    CHECK(bench.run({"fool", coffee, "-o", out, "--target", "toaster"}).status == 0);
    CHECK(answer() == "toaster");
    CHECK(test::largest_difference(read_image(out), read_image(coffee)) <= 8);
    CHECK(bench.run({"fool", coffee, "-o", out, "--limit", "2"}).status == 0);
    CHECK(answer() != "espresso");
    CHECK(test::largest_difference(read_image(out), read_image(coffee)) <= 2);
}

TEST_CASE("a taught model says when it is unsure, and evaluate calibrates it") {
    Workbench bench;
    const std::string data = bench.folder / "data", taught = bench.folder / "taught.safetensors";
    const std::string tuned = bench.folder / "tuned.safetensors", page = bench.folder / "page.html";
    test::put_colours(data, 5);
    CHECK(!bench.run({"classify", bench.picture, "--json"}).json().at(0).contains("unsure"));
    REQUIRE(bench.run({"teach", data, "-o", taught}).status == 0);
    bench.model = taught;
    const auto classify = [&](const std::string& limit) {
        return bench.run({"classify", data, "--unsure-below", limit, "--json"}).json().at(0);
    };
    CHECK(classify("0")["unsure"] == false);
    CHECK(classify("1")["doubt"] == "low_score");
    test::check_words(bench.run({"classify", data, "--unsure-below", "1"}).out, {"unsure"});

    test::check_failure(bench.run({"evaluate", data, "--calibrate", taught}), 1,
                        {"is an input too"});
    const auto fitted =
        bench.run({"evaluate", data, "--calibrate", tuned, "--diagram", page, "--json"})
            .json()
            .at(0);
    CHECK(load_classifier_model(tuned).temperature ==
          doctest::Approx(fitted["temperature"].get<double>()));
    test::check_words(read_file(page), {"<svg", "Calibration error"});
    bench.model = tuned;
    const auto again = bench.run({"evaluate", data, "--json"}).json().at(0);
    CHECK(again["ece"].get<double>() == doctest::Approx(fitted["calibrated_ece"].get<double>()));
    CHECK(again["top1"] == fitted["top1"]);
}
