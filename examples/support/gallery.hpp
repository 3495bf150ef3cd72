#pragma once

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include <glassnet/io/file.hpp>
#include <glassnet/io/png.hpp>
#include <glassnet/vision/sheet.hpp>

/// Where the examples hang their pictures.
namespace handbook {

using namespace glassnet;

namespace ink {
inline constexpr Colour white = {255, 255, 255}, grey = {215, 215, 215}, yellow = {255, 225, 0},
                        blue = {0, 114, 178}, orange = {230, 130, 0}, green = {0, 200, 120},
                        pink = {230, 60, 160};
}

/// An outline that can be seen from the back of the room.
inline void mark(Image& picture, const PixelBox& box, Colour colour = ink::yellow) {
    const int line = (std::max)(picture.width, picture.height) > 400 ? 2 : 1;
    outline_box(picture, box, colour, (std::min)({line, box.w, box.h}));
}

/// Panels in reading order, enlarged until they fill a projector.
inline Image sheet(const std::vector<Image>& panels, int columns) {
    int width = 1, height = 1;
    for (const Image& panel : panels) {
        width = (std::max)(width, panel.width);
        height = (std::max)(height, panel.height);
    }
    const int count = static_cast<int>(panels.size()), rows = (count + columns - 1) / columns;
    const int zoom = (std::max)(1, (std::min)(1400 / (columns * width), 1000 / (rows * height)));
    return glassnet::sheet(panels, columns, zoom, /*gap=*/8, ink::grey);
}

/// Writes pictures as handbook-pictures/PREFIX_NAME.png, under the current folder.
class Gallery {
public:
    /// `inputs` are the files that the example reads, and so must never replace.
    explicit Gallery(std::string prefix, std::vector<std::string> inputs = {})
        : prefix_(std::move(prefix)), inputs_(std::move(inputs)) {}

    /// Pictures carry no lettering, so `caption` is printed with the file's name.
    void hang(const std::string& name, const Image& picture, const std::string& caption) const {
        const std::string folder = "handbook-pictures";
        const std::string file = folder + "/" + prefix_ + "_" + name + ".png";
        std::error_code ignored;  // write_file reports what is wrong
        for (const std::string& input : inputs_) {
            if (std::filesystem::equivalent(input, file, ignored)) {
                throw Error(input + ": this example would draw over it; give it a copy");
            }
        }
        std::filesystem::create_directory(folder, ignored);
        write_file(file, to_png(picture));
        std::printf("  -> %s: %s\n", file.c_str(), caption.c_str());
    }

private:
    std::string prefix_;
    std::vector<std::string> inputs_;
};

/// How an example ends when something is wrong.
inline int fail(const Error& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

}  // namespace handbook
