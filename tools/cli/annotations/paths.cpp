#include "paths.hpp"

#include <algorithm>
#include <cctype>

#include <glassnet/io/picture_files.hpp>

namespace glassnet::cli {

bool names_a_kind(const std::string& folder) {
    constexpr std::string_view kinds =
        "/images/image/img/imgs/jpegimages/labels/label/annotations/annotation/ann/xml/xmls/";
    return kinds.find("/" + lower_case(folder) + "/") != std::string_view::npos;
}

Split split_named(const std::string& name) {
    constexpr std::string_view fillers = "/obj/data/instances/coco/set/split/";
    Split split = Split::none;
    std::string word;
    for (const char c : lower_case(name) + ".") {
        if (('a' <= c && c <= 'z') || static_cast<unsigned char>(c) >= 0x80) {
            word += c;
            continue;
        }
        if (word == "train" || word == "training" || word == "trainval") {
            split = Split::train;
        } else if (word == "val" || word == "valid" || word == "validation") {
            split = split == Split::train ? split : Split::validation;  // "train_val"
        } else if (word == "test" || word == "testing") {
            split = Split::test;
        } else if (!word.empty() && !names_a_kind(word) &&
                   fillers.find("/" + word + "/") == std::string_view::npos) {
            return Split::none;
        }
        word.clear();
    }
    return split;
}

Split split_of_folder(const std::filesystem::path& folder) {
    Split split = Split::none;
    for (const std::filesystem::path& part : folder) {
        if (const Split own = split_named(to_utf8(part)); own != Split::none) split = own;
    }
    return split;
}

std::string extension_of(const std::filesystem::path& file) {
    return lower_case(to_utf8(file.extension()));
}

std::string stem_of(const std::filesystem::path& file) { return lower_case(to_utf8(file.stem())); }

std::filesystem::path written_path(std::string_view text) {
    const auto is_hex = [&](std::size_t at) {
        return at < text.size() && std::isxdigit(static_cast<unsigned char>(text[at])) != 0;
    };
    if (const std::size_t query = text.find("?d="); query != std::string_view::npos) {
        text.remove_prefix(query + 3);  // Label Studio's address of a local file
    }
    std::string path;
    for (std::size_t at = 0; at < text.size() && at < 4096; ++at) {
        const bool escaped = text[at] == '%' && is_hex(at + 1) && is_hex(at + 2);
        path += escaped ? static_cast<char>(std::stoi(std::string(text.substr(at + 1, 2)), {}, 16))
                        : text[at];
        if (escaped) at += 2;
    }
    std::replace(path.begin(), path.end(), '\\', '/');
    return from_utf8(path);
}

}  // namespace glassnet::cli
