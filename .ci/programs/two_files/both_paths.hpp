#pragma once

#include <glassnet/glassnet.hpp>
#include <glassnet/io/image_file.hpp>

#include "../../../tests/support/tensors.hpp"

/// How far the fast path is from the plain one. Each source file compiles a copy of its own.
static double gap_between_paths(int threads) {
    using namespace glassnet;
    Random random(1);
    MobileNetV2<> plain(3, {.width = 0.25});
    test::randomise(plain.tensors(), random);
    const MobileNetV2<fast::Inference> quick(plain, fast::Inference({.threads = threads}));
    const Image picture = read_image("examples/photos/coffee.png");
    const Tensor<float> input = preprocess(picture, Preprocessing().with_size(32, 32));
    return test::relative_error(quick.embed(input), plain.embed(input));
}
