// Past each limit of docs/formats.md, the command refuses with 1 GB of address space. That leaves
// no room for a sanitiser, so these tests are in the suite that runs without one.
#include <zlib.h>

#include "stored.hpp"

using namespace glassnet;

namespace {

std::string repeated(const std::string& text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
}

struct Capped : test::Stored {
    static constexpr const char* gigabyte = "-v 1000000";

    /// The zeros after `start` take no room on the disk.
    std::string put_long(const std::string& name, const std::string& start,
                         std::uintmax_t size) const {
        std::filesystem::resize_file(put(name, start), size);
        return at(name);
    }

    std::string put_header(const std::string& json) const {
        return put("m.safetensors", eight_bytes(json.size()) + json);
    }

    /// `start`, then `part` so many times, which gzip lets us pack once and repeat.
    std::string put_gzip(const std::string& start, const std::string& part, int count) const {
        const auto packed = [&](const std::string& bytes) {
            gzFile file = gzopen(at("part.gz").c_str(), "wb");
            gzwrite(file, bytes.data(), static_cast<unsigned>(bytes.size()));
            gzclose(file);
            return read_file(at("part.gz"));
        };
        return put("a.tar.gz", packed(start) + repeated(packed(part), count));
    }

    static void refused(const std::string& model, const std::vector<std::string>& words,
                        const std::string& file, const std::string& why) {
        test::check_failure(run(model, words, gigabyte), 1, {file, why});
    }

    void refused_picture(const std::string& file, const std::string& why) const {
        refused(classifier, {"classify", file}, file, why);
    }

    void refused_model(const std::string& file, const std::string& why) const {
        refused(file, {"classify", blue}, file, why);
    }

    /// `file` joins a small set of boxes, and leaves it afterwards.
    void refused_boxes(const std::string& file, const std::string& why) const {
        put("set/a.png", read_file(blue));
        const std::string name = std::filesystem::path(file).filename();
        refused(detector, {"evaluate", name.ends_with(".json") ? file : at("set")}, name, why);
        std::filesystem::remove(file);
    }
};

/// The 512 bytes that come before a file, or stand for a link, in a tar archive.
std::string tar_header(const std::string& name, std::uint64_t size, char type = '0',
                       const std::string& link = "") {
    std::string header(512, '\0');
    const auto field = [&](int at, const std::string& text) {
        header.replace(at, text.size(), text);
    };
    const auto octal = [](std::uint64_t number, int digits) {
        std::string text;
        while (digits-- > 0) text += static_cast<char>('0' + (number >> (3 * digits) & 7));
        return text;
    };
    field(0, name);
    field(100, "0000644");
    field(124, octal(size, 11));
    field(148, std::string(8, ' ') + type + link);
    field(257, std::string("ustar\00000", 8));
    std::uint64_t sum = 0;
    for (const char byte : header) sum += static_cast<std::uint8_t>(byte);
    field(148, octal(sum, 6) + '\0');
    return header;
}

}  // namespace

TEST_CASE_FIXTURE(Capped, "no archive writes outside its folder") {
    const std::string outside = put("outside/kept", "kept"), x = "x" + std::string(511, '\0');
    const std::string up = "../../" + folder.path.filename().string() + "/outside/kept";
    for (const std::string& name : {outside, up, "a/../" + up, std::string("..\\kept")}) {
        test::check_failure(run(classifier, {"evaluate", put("a.tar", tar_header(name, 1) + x)}), 1,
                            {"a.tar", "outside the archive's folder"});
    }
    const std::string links = tar_header("soft", 0, '2', at("outside")) +
                              tar_header("soft/kept", 1) + x + tar_header("hard", 0, '1', outside) +
                              tar_header("hard", 1) + x;
    CHECK(run(classifier, {"evaluate", put("a.tar", links)}).status == 1);
    CHECK(read_file(outside) == "kept");
}

TEST_SUITE_BEGIN("slow");

TEST_CASE_FIXTURE(Capped, "pictures past the limits are refused") {
    const std::string limits = "outside the limits";
    refused_picture(put_long("a.ppm", "P6 20000 20000 255\n", 1'200'000'019), limits);
    refused_picture(put("a.pgm", "P5 1000001 1 255\n"), limits);
    refused_picture(put_long("a.jpg", "\xFF\xD8", 2'000'000'001), "limit of 2000000000 bytes");
    refused_picture(put_long("a.mp4", "....ftypisom", 1'500'000'000), "a video");
    refused_picture(
        put("a.jpg", read_file(test::source_file("tests/reference/values/files/bomb.png"))),
        "damaged");

    const std::filesystem::path photos = test::source_file("tests/reference/values/photos");
    std::string webp = read_file(photos / "several.webp"), heic = read_file(photos / "grid.heic");
    const std::string side("\0\0\x4E\x20", 4);  // 20,000
    refused_picture(put("a.webp", webp.replace(24, 6, std::string("\0\x50\0\0\x50\0", 6))), limits);
    std::string stated = heic;
    for (std::size_t at = 0; (at = stated.find("ispe", at + 1)) != std::string::npos;)
        stated.replace(at + 8, 8, side + side);
    refused_picture(put("a.heic", stated), limits);
    heic.replace(heic.find("idat") + 8, 4, "\x75\x30\x75\x30");  // only the grid says 30,000 a side
    refused_picture(put("a.heic", heic), "exceeds the maximum");

    write_file(at("frames"), "P6 20000 20000 255\n");
    test::check_failure(test::run_glassnet({"detect", "-", "--model", detector, "--threads", "1"},
                                           {}, "<" + test::shell_word(at("frames")), gigabyte),
                        1, {"frame 1", limits});
}

TEST_CASE_FIXTURE(Capped, "a picture within the limits that does not fit the memory is named") {
    const test::Outcome outcome =
        run(classifier, {"classify", put_long("a.jpg", "\xFF\xD8", 1'500'000'000), blue}, gigabyte);
    test::check_failure(outcome, 1, {"a.jpg: there is not enough memory"});
    test::check_words(outcome.out, {"blue"});
}

TEST_CASE_FIXTURE(Capped, "model files past the limits are refused") {
    refused_model(put_long("m", eight_bytes(100'000'001) + "{", 1'500'000'000), "over 100 MB");
    refused_model(put_header("{\"a\":" + std::string(100'000, '[')), "32 deep");
    refused_model(put_header("{\"a\":[" + repeated("0,", 5'000'000)), "1,000,000 values");
    std::string tensors = "{";
    for (int i = 0; i <= 100'000; ++i)
        tensors +=
            '"' + std::to_string(i) + R"(":{"dtype":"F32","shape":[0],"data_offsets":[0,0]},)";
    tensors.back() = '}';
    refused_model(put_header(tensors), "100,000 tensors");

    const auto asking = [&](const std::string& old, const std::string& with) {
        return put_changed("m", classifier, old, with);
    };
    refused_model(asking(R"("width":"0.02")", R"("width":"1e6")"), "at most 8");
    refused_model(asking(R"("width":"0.02")", R"("width":"8")"), "backbone.last.conv.weight");
    refused_model(asking(R"(\"height\":32)", R"(\"height\":100000)"), "from 1 to 8192");
    refused_model(asking(R"([\"blue\")", "[" + repeated(R"(\"\",)", 900'000) + R"(\"\")"),
                  "classifier.weight");
    refused_model(asking("[1280, 8]", "[1, 1, 1, 1280, 8]"), "4 axes");
    const std::string anchors =
        put_changed("m", detector, "[[[", "[[" + repeated("[1,1],", 33) + "[");
    refused(anchors, {"detect", blue}, anchors, "32 anchor shapes");
}

TEST_CASE_FIXTURE(Capped, "one wide tensor does not make the reader build a wide network") {
    for (const auto& [type, bytes] : {std::pair("F4", 13'107'200), std::pair("F16", 52'428'800)}) {
        const std::string json =
            R"({"__metadata__":{"format":"glassnet","format_version":"1","padding":"same",)"
            R"("architecture":"mobilenet_v2","width":"8","epsilon":"1"},)"
            R"("backbone.last.conv.weight":{"shape":[10240,2560],"dtype":")" +
            std::string(type) + R"(","data_offsets":[0,)" + std::to_string(bytes) + "]}}";
        refused_model(put_long("m", eight_bytes(json.size()) + json, 8 + json.size() + bytes),
                      ": tensor backbone.");
    }
}

TEST_CASE_FIXTURE(Capped, "annotations past the limits are refused") {
    refused_boxes(put_long("set/a.xml", "<annotation>", 20'000'001), "limit of 20000000");
    refused_boxes(put("set/a.xml", "<annotation>" + repeated("<a>", 1'000'000) +
                                       repeated("</a>", 1'000'000) + "</annotation>"),
                  "32 deep");
    refused_boxes(put("set/a.txt", repeated("0 0.5 0.5 0.5 0.5\n", 10'001)), "10,000 boxes");

    const std::string coco = R"({"images":[{"file_name":"a.png"}],"categories":[)";
    refused_boxes(put_long("set/a.json", coco, 2'000'000'001), "limit of 2000000000");
    refused_boxes(put("set/a.json", coco + std::string(1'000'000, '[')), "32 deep");
    refused_boxes(put("set/a.json", coco + "[" + repeated("{},", 3'000'000)), "1,000,000 values");
    std::string classes;
    for (int i = 0; i < 3000; ++i) classes += "{\"id\":" + std::to_string(i) + "},";
    refused_boxes(put("set/a.json", coco + classes), "2,000 classes");

    put("set/a.txt", "0 0.5 0.5 0.5 0.5\n");
    refused_boxes(put_long("set/classes.txt", "box", 20'000'001), "limit of 20000000");
    refused_boxes(put("set/classes.txt", repeated("a\n", 1'000'001)), "1,000,000 class names");
    refused_boxes(put_long("set/data.yaml", "names: [box]", 1'000'001), "limit of 1000000");
    refused_boxes(put("set/data.yaml", "names: " + std::string(900'000, '[')), "nested");
    std::string laughs = "a0: &a0 [x, x]\n";  // 2^40 names, were the aliases written out
    for (int i = 1; i <= 40; ++i) {
        const std::string now = "a" + std::to_string(i), last = "*a" + std::to_string(i - 1);
        laughs += now + ": &" + now + " [" + last + ", " + last + "]\n";
    }
    refused_boxes(put("set/data.yaml", laughs + "names: *a40"), "YAML");
    refused_boxes(put("set/data.yaml", "a: &a " + std::string(500'000, 'x') + "\nnames:\n" +
                                           repeated(" 0: *a\n", 1000)),
                  "1,000 bytes");
}

TEST_CASE_FIXTURE(Capped, "lists of pictures past the limits are refused") {
    const auto refused_list = [&](const std::string& file, const std::string& why) {
        refused(classifier, {"evaluate", file}, file, why);
    };
    refused_list(put_long("a.csv", "a.png,a\n", 500'000'001), "limit of 500000000");
    refused_list(put("a.csv", repeated(std::string(1000, '\n'), 70'000)), "20,000,000 lines");
    refused_list(put("a.csv", std::string(10'001, 'a')), "10,000 bytes");
}

TEST_CASE_FIXTURE(Capped, "archives that unpack past the limits are refused") {
    const std::string name = repeated("a/", 200) + "a";
    const std::string deep =
        tar_header("././@LongLink", name.size(), 'L') + name + std::string(512 - name.size(), '\0');
    refused(classifier, {"evaluate", put("a.tar", deep + tar_header("a", 0))}, "a.tar", "100 deep");

    const std::string megabyte(1 << 20, '\0');
    const auto refused_archive = [&](const std::string& file, const std::string& why) {
        refused(classifier, {"evaluate", file}, file, why);
        test::check_failure(test::run_glassnet({"convert", file, "-o", at("m")}, {}, "", gigabyte),
                            1, {file, "limit"});
    };
    refused_archive(put_gzip(tar_header("a", 8'000'000'000), megabyte, 8000), "limit");
    refused_archive(put_gzip(tar_header("a", 800'000'000), megabyte, 8000), "100 times");
    refused_archive(put_gzip(tar_header("a", 0), tar_header("a", 1 << 20) + megabyte, 8000),
                    "100 times");
    refused_archive(put_gzip(tar_header("a", 0), repeated(tar_header("a", 0), 1000), 2000),
                    "100 times");
}

TEST_SUITE_END();
