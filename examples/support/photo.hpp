#pragma once

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include <glassnet/io/image_file.hpp>
#include <glassnet/vision/resize.hpp>

namespace handbook {

using namespace glassnet;

/// The words after the program's name: none, or from `least` to `most` files.
inline std::vector<std::string> arguments(int argc, char** argv, int least, int most,
                                          const std::string& usage) {
    const int count = argc - 1;
    if (count > 0 && (count < least || count > most || argv[1][0] == '-')) {
        throw Error("usage: " + usage);
    }
    return {argv + 1, argv + argc};
}

/// A photo at the handbook's working size, with at most 640 pixels a side. A 3 x 3 kernel or a
/// region of 12 pixels means little among the millions that a phone takes.
inline Image working_photo(const std::string& file) {
    Image photo = read_image(file);
    std::printf("%s: %d x %d pixels\n", file.c_str(), photo.width, photo.height);
    const int longer = (std::max)(photo.width, photo.height);
    if (longer <= 640) return photo;

    const auto shrunk = [&](int side) { return (std::max)(1, (side * 640 + longer / 2) / longer); };
    std::printf("  shrunk to %d x %d\n", shrunk(photo.width), shrunk(photo.height));
    return resize(photo, shrunk(photo.width), shrunk(photo.height));
}

}  // namespace handbook
