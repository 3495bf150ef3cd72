#include "exports.hpp"

using namespace glassnet;
using test::ball_row;
using test::Export;
using test::Names;
using test::names_in;

namespace {

/// Checks an export's splits, and that its boxes are on the balls.
void check_export(const Export& files, const cli::BoxDataSet& data, const Names& train,
                  const Names& validation) {
    CHECK(names_in(data.train) == train);
    CHECK(names_in(data.validation) == validation);
    const DetectorData prepared = files.prepare(data);
    CHECK(prepared.train.classes == Names{"ball"});
    test::check_balls(prepared.train);
    test::check_balls(prepared.validation);
}

}  // namespace

TEST_CASE("labelImg's files lie beside the pictures, among strays and our own output") {
    Export files;
    files.put_pictures({"Bällchen 1.PNG", "b%20.png", "c.v2.png", "._c.png", "__MACOSX/c.png",
                        "ball.samples.jpg", "c.detected.png", "drawn/b%20.png"});
    files.put("bällchen 1.XML",
              test::voc_file("ball", test::ball_box, "<filename>c.v2.png</filename>"));
    files.put("b%20.xml", test::voc_file("Ball"));
    files.put("renamed.xml",
              test::voc_file("ball", test::ball_box, "<filename>C:\\x\\c.v2.png</filename>"));
    files.put("settings.xml", "<project/>");
    files.put("Thumbs.db", "?");
    check_export(files, files.read(), {"b%20.png", "Bällchen 1.PNG", "c.v2.png"}, {});
    test::check_words(files.notes, {"\"Ball\" for \"ball\"", "passed over 1 picture"});
}

TEST_CASE("VOC's own layout trains on train and validates on val") {
    Export files;
    for (const std::string name : {"1", "2", "3", "4"}) {
        files.put_pictures(
            {"VOC2007/JPEGImages/" + name + ".jpg", "VOC2007/SegmentationClass/" + name + ".png"});
        files.put("VOC2007/Annotations/" + name + ".xml", test::voc_file());
    }
    files.put("VOC2007/ImageSets/Main/trainval.txt", "1\r\n2\r\n3\r\n");
    files.put("VOC2007/ImageSets/Main/val.txt", "2\r\n");
    files.put("VOC2007/ImageSets/Main/test.txt", "4\r\n");
    files.put("VOC2007/ImageSets/Main/ball_val.txt", "1 1\n");
    files.put("VOC2007/ImageSets/Segmentation/val.txt", "3\n");
    check_export(files, files.read("VOC2007"), {"JPEGImages/1.jpg", "JPEGImages/3.jpg"},
                 {"JPEGImages/2.jpg"});
    CHECK(files.read().train.size() == 2);
    CHECK(files.read("VOC2007/Annotations").train.size() == 2);
}

TEST_CASE("Roboflow's YOLO export trains, though ../train/images points nowhere") {
    Export files;
    files.put("data.yaml",
              "train: ../train/images\nval: ../valid/images\ntest: ../test/images\n\nnc: 1\nnames: "
              "['ball']\n");
    files.put("README.roboflow.txt", "3 images");
    for (const std::string split : {"train", "valid", "test"}) {
        files.put_pictures({split + "/images/a_jpg.rf.3f.jpg"});
        files.put(split + "/labels/a_jpg.rf.3f.txt", ball_row);
    }
    const Names train = {"train/images/a_jpg.rf.3f.jpg"}, valid = {"valid/images/a_jpg.rf.3f.jpg"};
    check_export(files, files.read(), train, valid);
    check_export(files, files.read("data.yaml"), train, valid);
    for (const char* part : {"test", "test/images", "test/labels"}) {
        check_export(files, files.read(part), {"images/a_jpg.rf.3f.jpg"}, {});
    }
    CHECK(files.train().status == 0);
    CHECK(load_detector_model(files.model()).labels == Names{"ball"});
}

TEST_CASE("Roboflow's COCO export trains without its dummy category") {
    Export files;
    const std::string categories = R"([{"id":0,"name":"balls","supercategory":"none"},
                                       {"id":1,"name":"ball","supercategory":"balls"}])";
    for (const std::string split : {"train", "valid"}) {
        files.put_pictures({split + "/a.jpg"});
        files.put(split + "/_annotations.coco.json", test::coco_file({"a.jpg"}, categories));
    }
    CHECK(files.read().train.classes == Names{"ball"});
    check_export(files, files.read(), {"train/a.jpg"}, {"valid/a.jpg"});
    CHECK(files.train().status == 0);
    CHECK(load_detector_model(files.model()).labels == Names{"ball"});
}

TEST_CASE("COCO's own layout is read whole, or by one of its files") {
    Export files;
    files.put_pictures({"train2017/1.jpg", "train2017/2.jpg", "val2017/1.jpg"});
    files.put("annotations/instances_train2017.json", test::coco_file({"1.jpg"}));
    files.put("annotations/instances_val2017.json", test::coco_file({"1.jpg"}));
    files.put("annotations/person_keypoints_train2017.json", test::coco_file({"2.jpg"}));
    check_export(files, files.read(), {"train2017/1.jpg"}, {"val2017/1.jpg"});
    check_export(files, files.read("annotations/instances_val2017.json"), {"val2017/1.jpg"}, {});
}

TEST_CASE("data.yaml's folders and lists decide the splits, and its order the classes") {
    Export files;
    files.put("data.yaml", read_file(test::source_file("tests/cli_boxes/samples/data.yaml")));
    files.put("val.txt", "./images/night/2.png\n");
    for (const std::string name : {"day/1", "night/1", "night/2", "spare/1"}) {
        files.put_pictures({"images/" + name + ".png"});
        files.put("labels/" + name + ".txt", "1 0.25 0.5 0.25 0.5");
    }
    check_export(files, files.read(), {"images/day/1.png", "images/night/1.png"},
                 {"images/night/2.png"});
    test::check_words(files.notes, {"1 picture that no split includes", "without a box: cone"});
    check_export(files, files.read("labels"), {"images/day/1.png", "images/night/1.png"},
                 {"images/night/2.png"});

    files.put("data.yaml", "names: [ball]");
    test::check_error([&] { files.read(); }, {"4 of 4", "counts from 0", "class 1"});
}

TEST_CASE("each folder's classes.txt has its own order") {
    Export files;
    files.put_pictures({"train/1.png", "val/1.png"});
    files.put("train/classes.txt", "ball\r\ncone\r\n");
    files.put("train/1.txt", ball_row);
    files.put("val/classes.txt", "cone\nball\n");
    files.put("val/1.txt", "1 0.25 0.5 0.25 0.5");
    check_export(files, files.read(), {"train/1.png"}, {"val/1.png"});
}

TEST_CASE("CVAT's export trains, given the pictures") {
    Export files;
    files.put("obj.names", "ball\n");
    files.put("obj.data", "classes = 1\ntrain = data/train.txt\nnames = data/obj.names\n");
    files.put("train.txt", "data/obj_train_data/1.jpg\ndata/obj_train_data/2.jpg\n");
    files.put("valid.txt", "data/obj_valid_data/3.jpg\n");
    for (const char* name :
         {"obj_train_data/1.txt", "obj_train_data/2.txt", "obj_valid_data/3.txt"})
        files.put(name, ball_row);
    files.put_pictures({"../photos/1.jpg", "../photos/2.jpg", "../photos/3.jpg"});

    test::check_error([&] { files.read(); }, {"3 of 3", "--images DIR", "1.txt"});
    check_export(files, files.read("", "../photos"), {"1.jpg", "2.jpg"}, {"3.jpg"});
    CHECK(files.train({"--width", "0.35", "--epochs", "1", "--images", files.folder / "photos"})
              .status == 0);
}

TEST_CASE("Label Studio's pictures are found by name, and swapped sizes move no box") {
    Export files;
    std::filesystem::create_directories(files.set / "images");
    files.put("result.json",
              test::coco_file(
                  {R"(..\..\label-studio\media\upload\4\cb0618f6-my_ball_2.png)",
                   "/data/local-files/?d=shots%5Csecond%20ball.png", "images/0a1b2c3d__third.png"},
                  R"([{"id":1,"name":"ball"}])", 48, 64));
    files.put_pictures(
        {"../photos/my ball (2).png", "../photos/second ball.png", "../photos/x/third.png"});
    const cli::BoxDataSet data = files.read("", "../photos");
    check_export(files, data, {"my ball (2).png", "second ball.png", "x/third.png"}, {});
    test::check_words(test::doubts_of(files.prepare(data).train),
                      {"result.json, cb0618f6-my_ball_2.png", "swapped"});

    files.put_pictures({"../photos/y/third.png"});
    test::check_error([&] { files.read("", "../photos"); }, {"third.png", "several pictures"});
}

TEST_CASE("a date is not taken for Label Studio's prefix") {
    Export files;
    files.put("result.json", test::coco_file({"20240101-a.png"}));
    files.put_pictures({"20240102-a.png"});
    test::check_error([&] { files.read(); }, {"not found"});
}

TEST_CASE("COCO exports of several tools add up, and a cut-off one is named") {
    Export files;
    files.put_pictures({"monday/1.png", "tuesday/2.png"});
    files.put("monday/instances_default.json", test::coco_file({"1.png"}));
    files.put("tuesday/result.json", test::coco_file({"2.png"}));
    CHECK(names_in(files.read().train) == Names{"monday/1.png", "tuesday/2.png"});
    files.put("monday/instances_default.json", R"({"licenses": [)");
    CHECK_THROWS_WITH_AS(files.read(), doctest::Contains("instances_default.json"), Error);
}

TEST_CASE("a folder named background holds negatives, and other bare folders are counted") {
    Export files;
    files.put_pictures({"1.png", "Background/2.png", "later/3.png"});
    SUBCASE("VOC") { files.put("1.xml", test::voc_file()); }
    SUBCASE("COCO") { files.put("boxes.json", test::coco_file({"1.png"})); }
    const BoxedPictures data = files.read().train;
    CHECK(names_in(data) == Names{"1.png", "Background/2.png"});
    CHECK(PicturesWithoutBoxes(data).empty == 1);
    test::check_words(files.notes, {"passed over 1 picture"});
}

TEST_CASE("boxes in a format that is not read are refused, not taken for classes") {
    Export files;
    files.put_pictures({"monday/1.png", "tuesday/2.png"});
    files.put("monday/1.json", R"({"version": "5.4.1", "flags": {}, "shapes": []})");
    test::check_error([&] { cli::find_box_layout(files.set); }, {"1.json", "LabelMe"});
}

TEST_CASE("a classifier's data has no boxes, whatever lies beside it") {
    Export files;
    files.put_pictures({"cat/1.png", "dog/1.png"});
    files.put("cat/1.txt", "a cat on a mat");
    files.put("features.txt", "1 2 3 4 5 6");
    files.put("meta.json", R"({"images": 2, "categories": ["cat", "dog"]})");
    files.put("notes.xml", "<notes/>");
    CHECK(!cli::find_box_layout(files.set));
    CHECK(!cli::find_box_layout(files.set / "features.txt"));
}

TEST_CASE("a broken annotation is named, and its picture does not become background") {
    Export files;
    for (int i = 0; i < 11; ++i) {
        files.put_pictures({std::to_string(i) + ".png"});
        files.put(std::to_string(i) + ".xml", test::voc_file().substr(0, i == 4 ? 40 : 999));
    }
    const BoxedPictures data = files.read().train;
    CHECK(data.size() == 10);
    test::check_words(test::doubts_of(data), {"4.xml", "broken"});
    files.put("5.xml", "");
    test::check_error([&] { files.read(); }, {"2 of 11", "4.xml", "5.xml"});
}

TEST_CASE("an archive reads as its folder does, and leaves nothing behind") {
    Export files;
    files.put_pictures({"export/train/ü.png", "export/val/2.png"});
    files.put("export/train/ü.xml", test::voc_file());
    files.put("export/val/2.xml", test::voc_file());
    const auto pack = [&](const std::string& command) {
        REQUIRE(std::system(("cd " + test::shell_word(files.set) + " && " + command).c_str()) == 0);
    };
    pack("LC_ALL=C.UTF-8 cmake -E tar cf export.zip --format=zip export");
    std::filesystem::path unpacked;
    {
        const cli::DataSource source(files.set / "export.zip");
        unpacked = source.path();
        const cli::BoxDataSet data =
            cli::read_box_data_set(source, *cli::find_box_layout(unpacked));
        check_export(files, data, {"train/ü.png"}, {"val/2.png"});
        CHECK(data.train.examples[0].annotation ==
              to_utf8(files.set / "export.zip/export/train/ü.xml"));
    }
    CHECK(!std::filesystem::exists(unpacked.parent_path()));
    CHECK(files.train({"--width", "0.35", "--epochs", "1"}, "export.zip").status == 0);

    pack("cd export/val && tar -P -cf ../../climbing.tar ../train");
    test::check_error([&] { files.read("climbing.tar"); }, {"climbing.tar", "outside"});
}

TEST_CASE("the public sets are read with all their boxes") {
    const auto folder = test::shared_data();
    if (!folder) return;
    Export files;
    const auto read = [&](const char* name) { return files.read(*folder / name); };

    const cli::BoxDataSet raccoons = read("raccoon_voc");
    CHECK((raccoons.train.size() == 160 && raccoons.validation.size() == 40));
    CHECK(raccoons.train.object_count() + raccoons.validation.object_count() == 217);

    const cli::BoxDataSet cattle = read("cattle_yolo");
    CHECK(cattle.train.classes == Names{"Cow"});
    CHECK(cattle.train.object_count() + cattle.validation.object_count() == 54);
    test::check_words(test::doubts_of(cattle.train), {"frame_000490.txt", "class 1"});
    CHECK(read("cattle_yolo/val").train.classes == Names{"Cow"});

    const BoxedPictures robot = read("robot_supervisely").train;
    CHECK((robot.size() == 10 && PicturesWithoutBoxes(robot).empty == 2));

    std::size_t annotations = 0;
    const BoxedPictures coco = read("coco").train;
    for (const BoxedExample& example : coco.examples) annotations += example.objects.size();
    CHECK((coco.size() == 126 && annotations == 971));
}

TEST_CASE("two folders of one split may use the same names") {
    Export files;
    files.put("classes.txt", "ball");
    for (const std::string part : {"train1", "train2"}) {
        files.put_pictures({"images/" + part + "/1.png"});
        files.put("labels/" + part + "/1.txt", ball_row);
    }
    const BoxedPictures data = files.read().train;
    REQUIRE(data.size() == 2);
    CHECK(data.examples[1].annotation.ends_with("train2/1.txt"));
}
