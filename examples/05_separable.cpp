// Why MobileNet is cheap. An ordinary convolution filters and mixes channels in one go. Doing one
// after the other takes 8 to 9 times less arithmetic. Handbook 5.3.
//
//   ordinary    9 * in * out       multiply-adds a pixel
//   separable   9 * in + in * out  which is (1 / out + 1 / 9) of that

#include <algorithm>
#include <chrono>
#include <cstdio>

#include <glassnet/layers/conv2d.hpp>
#include <glassnet/layers/depthwise.hpp>
#include <glassnet/layers/initialise.hpp>
#include <glassnet/layers/pointwise.hpp>

using namespace glassnet;

namespace {

/// Each weight is used once for each output pixel.
template <class Layer>
double multiply_adds(const Layer& layer, const Shape& input) {
    return 1.0 * layer.output_shape(input).rows() * layer.weight.value.size();
}

template <class Pass>
double milliseconds(const Pass& pass) {
    const auto start = std::chrono::steady_clock::now();
    [[maybe_unused]] const volatile float kept = pass()[0];  // or the work might be left out
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    return time.count();
}

}  // namespace

int main() {
    const Window window = {.height = 3, .width = 3, .padding = Padding::none};
    Random random(1);

    std::printf("A 3 x 3 convolution that makes 14 x 14 pixels, on the plain path\n\n");
    std::printf("          ------- multiply-adds -------   ------- milliseconds -------\n");
    std::printf("channels   ordinary  separable   saving   ordinary  separable   saving\n");
    for (const int channels : {96, 160, 320}) {
        Tensor<float> x({1, 16, 16, channels});
        Conv2d<float> ordinary(channels, channels, window, Bias::without);
        Depthwise<float> filter(channels, window);
        Pointwise<float> mix(channels, channels);
        fill_normal(x, random);
        for (auto* w : {&ordinary.weight, &filter.weight, &mix.weight}) fill_he(w->value, random);

        const double whole = multiply_adds(ordinary, x.shape);
        const double split =
            multiply_adds(filter, x.shape) + multiply_adds(mix, filter.output_shape(x.shape));

        double slow = 1e9, quick = 1e9;  // the best of three, taken in turns
        for (int run = 0; run < 3; ++run) {
            slow = std::min(slow, milliseconds([&] { return ordinary.forward(x); }));
            quick = std::min(quick, milliseconds([&] { return mix.forward(filter.forward(x)); }));
        }
        std::printf("%8d  %9.0f  %9.0f  %6.2fx   %8.1f  %9.1f  %6.2fx\n", channels, whole, split,
                    whole / split, slow, quick, slow / quick);
    }
    std::printf("\nThe count never reaches 9. The clock also feels memory and loop overheads.\n");
}
