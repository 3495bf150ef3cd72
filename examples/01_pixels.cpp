// Chapter 1: a picture is a table of numbers.
// Usage: 01_pixels [PHOTO]

#include <cstdio>

#include <glassnet/vision/colour.hpp>
#include <glassnet/vision/luma.hpp>
#include <glassnet/vision/pixelate.hpp>

#include "support/gallery.hpp"
#include "support/handbook_fixtures.hpp"
#include "support/photo.hpp"

using namespace handbook;

namespace {

void count_numbers(int width, int height) {
    std::printf("  %d x %d = %d pixels, %d numbers\n", width, height, width * height,
                3 * width * height);
}

void print_pixel(const Image& picture, int x, int y, const char* what) {
    const int red = picture(y, x, 0), green = picture(y, x, 1), blue = picture(y, x, 2);
    std::printf("  %-7s at (%3d, %3d) is (%3d, %3d, %3d), of brightness %.1f\n", what, x, y, red,
                green, blue, luma(red, green, blue));
}

void show_window(Image picture, const PixelBox& box, const Gallery& gallery) {
    std::printf("\n1.2 The brightness of %d x %d pixels from (%d, %d)\n", box.w, box.h, box.x,
                box.y);
    const Plane<float> window = luma(picture).crop(box);
    for (int y = 0; y < window.height; ++y) {
        for (int x = 0; x < window.width; ++x) std::printf("%4d", nearest(window(y, x)));
        std::printf("\n");
    }
    const int zoom = std::max(20, picture.width / 16);
    Image close_up(zoom * box.w, zoom * box.h);
    paste(close_up, to_grey(window), 0, 0, zoom);
    mark(picture, {box.x - 1, box.y - 1, box.w + 2, box.h + 2});
    gallery.hang("window", sheet({picture, close_up}, 2), "those pixels, from close by");
}

void show_channels(const Image& picture, const Gallery& gallery) {
    std::printf("\n1.3, 1.4 Brightness and the three channels\n");
    std::printf("  luma = 0.299 R + 0.587 G + 0.114 B, so yellow has %.2f\n", luma(255, 255, 0));
    gallery.hang("channels",
                 sheet({to_grey(luma(picture)), keep_channel(picture, 0), keep_channel(picture, 1),
                        keep_channel(picture, 2)},
                       2),
                 "luma, red, green, blue");
}

void show_blocks(const Image& picture, const Gallery& gallery) {
    std::printf("\n1.5 How few pixels still tell the story?\n");
    std::vector<Image> panels;
    for (const int block : {32, 16, 8, 1}) {
        const int across = (picture.width + block - 1) / block;
        const int down = (picture.height + block - 1) / block;
        std::printf("  blocks of %2d: %d x %d = %d\n", block, across, down, across * down);
        panels.push_back(pixelate(picture, block));
    }
    gallery.hang("blocks", sheet(panels, 2), "blocks of 32, 16, 8 and 1");
}

void on_the_scene() {
    const Gallery gallery("01");
    const Image street = scene();
    std::printf("1.1 Three numbers a pixel\n");
    count_numbers(street.width, street.height);
    count_numbers(640, 360);
    count_numbers(1920, 1080);
    std::printf("  which is %d a second, at 25 frames\n", 25 * 3 * 1920 * 1080);

    std::printf("\n1.2 Four pixels\n");
    print_pixel(street, 160, 10, "sky");
    print_pixel(street, 120, 170, "road");
    print_pixel(street, 100, 138, "red car");
    print_pixel(street, 249, 157, "water");
    show_window(street, {93, 115, 16, 8}, gallery);
    show_channels(street, gallery);
    show_blocks(street, gallery);
}

void on_a_photo(const std::string& file) {
    const Gallery gallery("01_photo", {file});
    const Image photo = working_photo(file);
    const int x = photo.width / 2, y = photo.height / 2;
    count_numbers(photo.width, photo.height);
    print_pixel(photo, x, y, "centre");
    show_window(photo, {x, y, std::min(16, photo.width - x), std::min(8, photo.height - y)},
                gallery);
    show_channels(photo, gallery);
    show_blocks(photo, gallery);
}

}  // namespace

int main(int argc, char** argv) try {
    const auto files = arguments(argc, argv, 1, 1, "01_pixels [PHOTO]");
    files.empty() ? on_the_scene() : on_a_photo(files[0]);
} catch (const Error& error) {
    return fail(error);
}
