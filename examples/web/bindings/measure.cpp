// What bench/compare_web.py times, and what the tests watch.

#include <emscripten/heap.h>
#include <malloc.h>

#include "jobs.hpp"
#include "models.hpp"

namespace glassnet::web {

/// One pass of the classifier's network on made-up numbers, as in `glassnet bench`.
val pass(const val& request) {
    const Classifier& packed = classifier().in(precision_of(request));
    static Tensor<float> input;
    const Shape shape{1, packed.preprocessing().height, packed.preprocessing().width, 3};
    if (input.shape != shape) {
        input = Tensor<float>(shape);
        Random random(0);
        for (float& value : input.values) value = static_cast<float>(random.uniform(-1, 1));
    }
    packed.network().forward(input);
    return object({{"isa", std::string(fast::name(fast::best_isa()))}});
}

/// In bytes.
val memory(const val& /*request*/) {
    return object({{"used", mallinfo().uordblks}, {"reserved", emscripten_get_heap_size()}});
}

}  // namespace glassnet::web
