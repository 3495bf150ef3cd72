#include <doctest/doctest.h>

#include <glassnet/core/named_tensors.hpp>

#include "../support/errors.hpp"

using namespace glassnet;

namespace {

template <class T>
struct Toy {
    Parameter<T> weight{Shape{2, 3}};
    Tensor<T> statistic{Shape{3}};

    NamedTensors<T> tensors() {
        NamedTensors<T> all;
        append(all, "toy", NamedTensors<T>{{"weight", weight}, {"statistic", statistic}});
        return all;
    }
};

}  // namespace

TEST_CASE("named tensors point into their network, and statistics are not parameters") {
    const Toy<float> toy;
    const NamedTensors<float> tensors = tensors_of(toy);
    CHECK(tensors[0].name == "toy.weight");
    CHECK(tensors[0].grad == &toy.weight.grad);
    CHECK(tensors[1].value == &toy.statistic);
    CHECK(tensors[1].grad == nullptr);
    CHECK(count_parameters(tensors) == 6);
}

TEST_CASE("zeroing the gradients leaves the values") {
    Toy<float> toy;
    toy.weight.value[5] = toy.weight.grad[5] = 2;
    zero_gradients(toy.tensors());
    CHECK(toy.weight.grad[5] == 0);
    CHECK(toy.weight.value[5] == 2);
}

TEST_CASE("values are copied between number types, but not between architectures") {
    Toy<float> from;
    Toy<double> to;
    from.weight.value[1] = 0.5f;
    from.statistic[2] = 4;
    copy_values(from.tensors(), to.tensors());
    CHECK(to.weight.value[1] == 0.5);
    CHECK(to.statistic[2] == 4);

    to.statistic = Tensor<double>(Shape{4});
    test::check_error([&] { copy_values(from.tensors(), to.tensors()); }, {"toy.statistic"});
    test::check_error([&] { copy_values(from.tensors(), NamedTensors<double>()); }, {"different"});
}
