#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <glassnet/io/bytes.hpp>

#include "../cli/run.hpp"
#include "../support/data.hpp"

namespace glassnet::test {

/// A copy of the models of format version 1 and of the pictures that they learned from.
struct Stored {
    TemporaryFolder folder;
    std::string classifier = at("classifier.safetensors"), taught = at("taught.safetensors"),
                detector = at("detector.safetensors"), pictures = at("pictures"),
                blue = at("pictures/val/blue/6.png");

    Stored() {
        std::filesystem::copy(source_file("tests/reference/values/format_1"), folder.path,
                              std::filesystem::copy_options::recursive);
    }

    std::string at(const std::string& name) const { return folder / name; }

    std::string put(const std::string& name, const std::string& bytes) const {
        std::filesystem::create_directories((folder / name).parent_path());
        write_file(folder / name, bytes);
        return at(name);
    }

    /// A copy of a stored file, with a piece of its header replaced.
    std::string put_changed(const std::string& name, const std::string& file,
                            const std::string& old, const std::string& with) const {
        std::string bytes = read_file(file);
        REQUIRE(bytes.find(old) != std::string::npos);
        const std::uint64_t length = little_endian(bytes, 0, 8) + with.size() - old.size();
        bytes.replace(bytes.find(old), old.size(), with);
        return put(name, bytes.replace(0, 8, eight_bytes(length)));
    }

    static std::string eight_bytes(std::uint64_t number) {
        std::string bytes;
        for (int i = 0; i < 8; ++i) bytes += static_cast<char>(number >> (8 * i));
        return bytes;
    }

    /// A folder "boxes" of two pictures with YOLO labels.
    std::string put_boxes() const {
        for (const std::string name : {"boxes/left", "boxes/right"}) {
            put(name + ".png", read_file(blue));
            put(name + ".txt", "0 0.5 0.5 0.5 0.5\n");
        }
        put("boxes/classes.txt", "box\n");
        return at("boxes");
    }

    /// Runs a command with `model`, on one thread.
    static Outcome run(const std::string& model, std::vector<std::string> words,
                       const std::string& limit = "") {
        words.insert(words.end(), {"--model", model, "--threads", "1"});
        return run_glassnet(words, {}, "", limit);
    }
};

}  // namespace glassnet::test
