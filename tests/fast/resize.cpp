#include <doctest/doctest.h>

#include <glassnet/core/random.hpp>

#include "../support/pictures.hpp"
#include "engines.hpp"

using namespace glassnet;

TEST_CASE("fast preprocessing equals the plain one to the last bit, for any picture and layout") {
    Random random(1);
    const Image noise = test::noise_picture(400, 300);
    for (int trial = 0; trial < 60; ++trial) {
        const int most = trial % 3 == 0 ? 5 : 300;
        const auto format = static_cast<PixelFormat>(trial % 5);
        const ImageView picture(noise.row(0), 1 + random.below(most), 1 + random.below(300), format,
                                1200);
        Preprocessing steps = Preprocessing().with_size(1 + random.below(70), 1 + random.below(70));
        if (random.chance(0.5)) steps.resize = Resize::pillow_bilinear;
        if (random.chance(0.3)) steps.short_side = 0;
        if (random.chance(0.3)) steps.central_fraction = 0.875;
        const Tensor<float> expected = preprocess(picture, steps);
        for (const fast::Training& path : test::every_target(1)) {
            INFO("trial ", trial, ", ", test::describe(path));
            CHECK((fast::preprocess(path.kernels(), picture, steps) == expected));
        }
    }
}
