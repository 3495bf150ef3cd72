#include <doctest/doctest.h>

#include <set>
#include <string>
#include <vector>

#include <glassnet/learn/data/classifier_data.hpp>
#include <glassnet/learn/lesson.hpp>
#include <glassnet/learn/recipe.hpp>

#include "../support/errors.hpp"
#include "toy_data.hpp"

using namespace glassnet;
using Names = std::vector<std::string>;

namespace {

void put_files(const test::TemporaryFolder& folder, const Names& names) {
    for (const std::string& name : names) test::put_file(folder / from_utf8(name));
}

Names names_in(const LabelledPictures& data) {
    Names names;
    for (const Example& example : data.examples) names.push_back(example.name);
    return names;
}

Names numbered(const std::string& before, int count, const std::string& after = ".jpg") {
    Names names(count);
    for (int i = 0; i < count; ++i) names[i] = before + std::to_string(i) + after;
    return names;
}

LabelledPictures of_class_sizes(const std::vector<int>& sizes) {
    LabelledPictures data;
    for (const int size : sizes) {
        for (const std::string& name : numbered("", size)) {
            data.examples.push_back({name, name, data.class_count()});
        }
        data.classes.push_back(std::to_string(data.classes.size()));
    }
    return data;
}

}  // namespace

TEST_CASE("pitfall: stray files neither stop a run nor become data") {
    const test::TemporaryFolder folder;
    put_files(folder, {"cat/10.JPG", "cat/9.png", "cat/more/1.jpeg", "แมว/1.jpg", "cat/._9.png",
                       "cat/Thumbs.db", "cat/.DS_Store", "cat/IMG_1.MOV", "cat/clip.mp4",
                       "cat/.ipynb_checkpoints/9.png", "__MACOSX/cat/9.png", ".git/a.png",
                       "videos/a.mp4", "cover.jpg", "model.safetensors", "model.checkpoint",
                       "out/model.html", "cat/.glassnet-1-1.partial"});
    std::filesystem::create_directory_symlink(folder / "cat", folder / "cat/more/loop");
    Names notes;
    const LabelledPictures data = read_labelled_pictures(
        folder.path, {.note = [&](const std::string& text) { notes.push_back(text); }});
    CHECK(data.classes == Names{"cat", "แมว"});
    CHECK(names_in(data) == Names{"cat/9.png", "cat/10.JPG", "cat/more/1.jpeg", "แมว/1.jpg"});
    REQUIRE(notes.size() == 2);
    CHECK(notes[0].ends_with("1 picture outside the class folders"));
    CHECK(notes[1].ends_with("out, videos"));
}

TEST_CASE("pitfall: an empty or unrecognised folder shows the layouts") {
    for (const Names& files :
         {Names{}, Names{"1.jpg", "2.jpg"}, Names{"cat/1.jpg", "dog/notes.txt"},
          Names{"train/1.jpg", "valid/2.jpg", "test/3.jpg"},
          Names{"train/images/1.jpg", "valid/images/2.jpg"}, Names{"val/a/1.jpg", "val/b/1.jpg"}}) {
        const test::TemporaryFolder folder;
        put_files(folder, files);
        test::check_error([&] { read_training_data(folder.path); },
                          {to_utf8(folder.path), "a folder for each class", "a list of files"});
    }
    test::check_error([] { read_training_data("no/such"); }, {"no/such", "no such file"});
}

TEST_CASE("pitfall: train, valid and test are splits, never classes") {
    for (const std::string split : {"val", "Valid", "validation", "test"}) {
        const test::TemporaryFolder folder;
        put_files(folder,
                  {"train/cat/1.jpg", "train/dog/1.jpg", split + "/Dog/2.jpg", "extra/1.jpg"});
        if (split != "test") put_files(folder, {"test/cat/3.jpg"});
        const TrainingData data = read_training_data(folder.path);
        CHECK(data.train.classes == Names{"cat", "dog"});
        REQUIRE(names_in(data.validation) == Names{"Dog/2.jpg"});
        CHECK(data.validation.examples[0].label == 1);
        CHECK(data.describe().ends_with(split));
        CHECK(names_in(read_evaluation_data(folder.path)) == Names{"Dog/2.jpg"});
    }
}

TEST_CASE("splits of other names neither become classes nor vanish unmentioned") {
    const test::TemporaryFolder folder;
    put_files(folder,
              {"a/Training_set/cat/1.jpg", "a/test_set/cat/2.jpg", "b/bullet_train/x/1.jpg",
               "b/test_tube/1.jpg", "c/train/cat/1.jpg", "c/train/dog/1.jpg", "c/eval/cat/2.jpg"});
    test::check_error([&] { read_training_data(folder / "a"); },
                      {"Training_set", "test_set", "splits, not classes"});
    CHECK(read_training_data(folder / "b").train.classes == Names{"bullet_train", "test_tube"});
    std::string notes;
    read_training_data(folder / "c", {}, {.note = [&](const std::string& text) { notes += text; }});
    CHECK(notes.ends_with("passed over: eval"));
}

TEST_CASE("a train may be a vehicle, and single pictures cannot be held out") {
    const test::TemporaryFolder folder;
    put_files(folder, {"bus/1.jpg", "train/1.jpg"});
    const TrainingData data = read_training_data(folder.path);
    CHECK(data.train.classes == Names{"bus", "train"});
    CHECK(data.split == TrainingData::Split::none);
}

TEST_CASE("two spellings of a label are pointed out") {
    const test::TemporaryFolder folder;
    test::put_file(folder / "list.txt", "1.jpg cat\n2.jpg Cat\n3.jpg dog\n");
    std::string notes;
    read_training_data(folder / "list.txt", {},
                       {.note = [&](const std::string& text) { notes += text; }});
    CHECK(notes.starts_with(R"("Cat" and "cat" are two classes)"));
}

TEST_CASE("classes are matched by name, or by index") {
    const Names known = {"tabby cat", "A", "a", "dog"};
    CHECK(match_classes({"dog", "Tabby_Cat", "a", "A", "fox"}, known) ==
          std::vector{3, 0, 2, 1, -1});
    CHECK(match_classes({"3.0", "000", "4"}, known) == std::vector{3, 0, -1});
    CHECK(match_classes({"10", "2"}, {"1", "2", "10"}) == std::vector{2, 1});
    CHECK(match_classes({"0", "2"}, {"1", "2", "10"}) == std::vector{-1, 1});
    CHECK(match_classes({"CAT"}, {"cat", "Cat"}) == std::vector{-1});
    test::check_error([&] { with_classes({"data", {"fox"}, {}}, known, "the model"); },
                      {"data: the model", "\"fox\"", "tabby cat"});
}

TEST_CASE("pitfall: neighbouring frames and Roboflow's copies are held out together") {
    Names clips, copies;
    for (const std::string clip : {"a", "b", "c", "d", "e", "f", "g"}) {
        for (const std::string& name : numbered("clip_" + clip + "_", 12)) clips.push_back(name);
    }
    for (const std::string& stem : numbered("photo", 20, "_jpg.rf.")) {
        for (const char* hash : {"9f2.jpg", "07a.jpg", "c41.jpg"}) copies.push_back(stem + hash);
    }
    std::set<std::vector<bool>> choices;
    for (int seed = 0; seed < 30; ++seed) {
        for (const auto& [names, group] : {std::pair(clips, 12), std::pair(copies, 3)}) {
            const std::vector<bool> held = hold_out(names, 0.2, Random(seed));
            CHECK(std::count(held.begin(), held.end(), true) == 12);
            for (std::size_t i = 0; i < held.size(); ++i) REQUIRE(held[i] == held[i - i % group]);
        }
        const std::vector<bool> held = hold_out(numbered("frame", 100), 0.2, Random(seed));
        int edges = 0;
        for (int i = 1; i < 100; ++i) edges += held[i] != held[i - 1];
        CHECK((edges == 1 || edges == 2));
        choices.insert(held);
    }
    CHECK(choices.size() > 10);
    const Names one = {"a_png.rf.1.jpg", "a_png.rf.2.jpg", "a_png.rf.3.jpg", "a.png"};
    CHECK(hold_out(one, 0.2, Random(1)) == std::vector<bool>(4));
}

TEST_CASE("a held-out split loses no picture, and leaves every class some to train on") {
    for (int seed = 0; seed < 20; ++seed) {
        const std::vector<int> sizes = {1, 2, 3, 5, 9, 40 + seed};
        const TrainingData data = split_by_seed(of_class_sizes(sizes), seed);
        for (std::size_t c = 0; c < sizes.size(); ++c) {
            const auto kept = std::ssize(data.train.by_class()[c]);
            const auto held = std::ssize(data.validation.by_class()[c]);
            CHECK(kept + held == sizes[c]);
            CHECK(kept >= held);
            CHECK((held > 0) == (sizes[c] >= 3));
        }
    }
}

TEST_CASE("rare classes are repeated in training, and only common ones thinned in teaching") {
    CHECK(with_rare_classes_repeated(of_class_sizes({400, 300, 4})).size() == 400 + 300 + 40);
    const std::vector<bool> chosen = choose_examples(of_class_sizes({50, 20'000}));
    CHECK(std::count(chosen.begin(), chosen.begin() + 50, true) == 50);
    CHECK(std::count(chosen.begin(), chosen.end(), true) == 10'000);
}
