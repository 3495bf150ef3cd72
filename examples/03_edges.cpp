// Chapter 3: nine weights, slid over the picture, blur it, sharpen it or find its edges.
// Usage: 03_edges [PHOTO]

#include <algorithm>
#include <cstdio>

#include <glassnet/layers/conv2d.hpp>
#include <glassnet/vision/convolve.hpp>
#include <glassnet/vision/luma.hpp>

#include "support/gallery.hpp"
#include "support/handbook_fixtures.hpp"
#include "support/photo.hpp"

using namespace handbook;

namespace {

/// One output pixel, as it would be worked on a blackboard: with whole numbers.
void work_by_hand(const Plane<float>& brightness, int x, int y) {
    const Kernel3x3& kernel = kernel3x3::vertical;
    Plane<float> patch = brightness.crop({x - 1, y - 1, 3, 3});
    for (float& value : patch.values) value = static_cast<float>(nearest(value));

    std::printf("3.1 The pixels round (%d, %d), each times its weight in \"vertical\"\n", x, y);
    for (int u = 0; u < 3; ++u) {
        for (int v = 0; v < 3; ++v) std::printf("   %3.0f x %2.0f", patch(u, v), kernel[u][v]);
        std::printf("\n");
    }
    std::printf("  sum to %.0f, or to %.3f with the pixels not rounded\n\n",
                weighted_sum(patch, kernel, 1, 1), weighted_sum(brightness, kernel, y, x));
}

void show_kernels(const Plane<float>& brightness, const Gallery& gallery) {
    std::printf("3.2 What each kernel makes of an even patch of 100\n");
    Plane<float> even(1, 1);  // the border repeats, so one pixel is enough
    even(0, 0) = 100;
    const auto apply = [&](const char* name, const Kernel3x3& kernel) {
        std::printf("  %-10s %3.0f\n", name, weighted_sum(even, kernel, 0, 0));
        return convolve(brightness, kernel);
    };
    const std::vector<Image> filtered = {
        to_grey(apply("identity", kernel3x3::identity)), to_grey(apply("blur", kernel3x3::blur)),
        to_grey(apply("sharpen", kernel3x3::sharpen)), to_grey(apply("emboss", kernel3x3::emboss))};
    const std::vector<Image> edges = {
        to_grey(apply("edges", kernel3x3::edges), -255, 255),
        to_grey(apply("vertical", kernel3x3::vertical), -255, 255),
        to_grey(apply("horizontal", kernel3x3::horizontal), -255, 255)};
    gallery.hang("filters", sheet(filtered, 2), "identity, blur, sharpen, emboss");
    gallery.hang("edges", sheet({filtered[0], edges[0], edges[1], edges[2]}, 2),
                 "luma, edges, vertical, horizontal; mid-grey is 0");
}

void show_sobel(const Plane<float>& brightness, const Gallery& gallery) {
    const Plane<float> strength = sobel(brightness);
    std::printf("\n3.3 Sobel's edge strength is %.1f on average, and %.1f at most\n",
                strength.mean(), *std::max_element(strength.values.begin(), strength.values.end()));
    gallery.hang("sobel", sheet({to_grey(strength)}, 1), "white is 255 or more");
}

void on_the_scene() {
    const Gallery gallery("03");
    const Plane<float> brightness = luma(scene());
    work_by_hand(brightness, 190, 104);  // the side of the white car
    work_by_hand(brightness, 110, 170);  // bare road
    show_kernels(brightness, gallery);
    show_sobel(brightness, gallery);

    Conv2d<float> with(3, 32), without(3, 32, {}, Bias::without);
    std::printf("\nQuestion 3: 32 kernels on 3 channels hold %d numbers, or %d without biases\n",
                count_parameters(with.tensors()), count_parameters(without.tensors()));
}

void on_a_photo(const std::string& file) {
    const Gallery gallery("03_photo", {file});
    const Plane<float> brightness = luma(working_photo(file));
    if (brightness.width >= 3 && brightness.height >= 3) {
        work_by_hand(brightness, brightness.width / 2, brightness.height / 2);
    }
    show_kernels(brightness, gallery);
    show_sobel(brightness, gallery);
}

}  // namespace

int main(int argc, char** argv) try {
    const auto files = arguments(argc, argv, 1, 1, "03_edges [PHOTO]");
    files.empty() ? on_the_scene() : on_a_photo(files[0]);
} catch (const Error& error) {
    return fail(error);
}
