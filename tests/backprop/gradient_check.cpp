// The gradient check itself: planted bugs are found and named, and awkward correct code passes.
#include <doctest/doctest.h>

#include <cmath>
#include <functional>
#include <sstream>

#include <glassnet/explain/gradient_check.hpp>
#include <glassnet/layers/flatten.hpp>
#include <glassnet/layers/max_pool.hpp>
#include <glassnet/layers/relu.hpp>
#include <glassnet/models/mobilenet_v2.hpp>

#include "../support/errors.hpp"
#include "../support/tensors.hpp"
#include "reports.hpp"

using namespace glassnet;

namespace {

using Doubles = Tensor<double>;

enum class Bug {
    none,
    sign,
    mean,
    overwrite,
    writes_transposed,
    reads_transposed,
    last_term,
    forgets_weight,
    one_entry
};

/// A student's y = x w', with one mistake.
struct BuggyLinear {
    Bug bug;
    Parameter<double> weight;

    BuggyLinear(Bug planted, int in, int out) : bug(planted), weight({out, in}) {
        Random random(3);
        fill_normal(weight.value, random);
    }

    Doubles forward(const Doubles& x) const {
        Doubles y({x.rows(), weight.value.rows()});
        for (int n = 0; n < x.rows(); ++n)
            for (int o = 0; o < y.channels(); ++o)
                for (int i = 0; i < x.channels(); ++i) y(n, o) += weight.value(o, i) * x(n, i);
        return y;
    }

    Doubles backward(const Doubles& x, const Doubles& dy) {
        Doubles dx(x.shape);
        const double factor = bug == Bug::sign ? -1 : bug == Bug::mean ? 1.0 / x.rows() : 1;
        if (bug == Bug::overwrite) weight.grad = Doubles(weight.grad.shape);
        for (int n = 0; n < x.rows(); ++n)
            for (int o = 0; o < dy.channels(); ++o)
                for (int i = 0; i < x.channels(); ++i) {
                    const int right = o * x.channels() + i, swapped = i * dy.channels() + o;
                    if (bug != Bug::forgets_weight && (bug != Bug::one_entry || right != 1234)) {
                        weight.grad[bug == Bug::writes_transposed ? swapped : right] +=
                            factor * dy(n, o) * x(n, i);
                    }
                    if (bug == Bug::last_term) dx(n, i) = 0;
                    dx(n, i) +=
                        dy(n, o) * weight.value[bug == Bug::reads_transposed ? swapped : right];
                }
        return dx;
    }

    NamedTensors<double> tensors() { return {{"weight", weight}}; }
};

/// Any function of single values, with a claimed dx for each x and dy.
struct Elementwise {
    std::function<double(double)> function;
    std::function<double(double, double)> claimed;

    Doubles forward(Doubles x) const {
        for (double& value : x.values) value = function(value);
        return x;
    }
    Doubles backward(Doubles x, const Doubles& dy) const {
        for (int i = 0; i < x.size(); ++i) x[i] = claimed(x[i], dy[i]);
        return x;
    }
};

/// A correct layer whose backward pass is then spoiled.
template <class Layer>
struct Spoiled : Layer {
    std::function<void(Layer&, Doubles&)> spoil;

    Doubles backward(const typename Layer::Saved& saved, const Doubles& dy) {
        Doubles dx = Layer::backward(saved, dy);
        spoil(*this, dx);
        return dx;
    }
};

Doubles some_input(const Shape& shape) {
    Random random(7);
    return test::random_tensor<double>(shape, random);
}

double rectify(double x) { return x < 0 ? 0 : x; }

}  // namespace

TEST_CASE("gradient check: each planted bug gets its hint") {
    for (const int out : {3, 4}) {
        const auto check = [&](Bug bug) {
            return check_gradients(BuggyLinear(bug, 4, out), some_input({5, 4}));
        };
        test::check_passes(check(Bug::none));
        test::check_finds(check(Bug::sign), "weight", "sign");
        test::check_finds(check(Bug::mean), "weight", "0.2 times");
        test::check_finds(check(Bug::overwrite), "weight", "write += where you have =");
        test::check_finds(check(Bug::writes_transposed), "weight", "is transposed");
        test::check_finds(check(Bug::reads_transposed), "input", "reads weight transposed");
        test::check_finds(check(Bug::last_term), "input", "+=, not =");
        test::check_finds(check(Bug::forgets_weight), "weight", "all zero");
    }
    const auto square = [](double x) { return x * x; };
    const Doubles x = some_input({2, 3});
    test::check_finds(
        check_gradients(Elementwise{square, [](double at, double dy) { return at * dy; }}, x),
        "input", "0.5 times");
    test::check_finds(
        check_gradients(Elementwise{square, [](double at, double) { return 2 * at; }}, x), "input",
        "does not use dy");
    test::check_finds(
        check_gradients(Elementwise{square, [](double at, double dy) { return 2.0002 * at * dy; }},
                        x),
        "input", "");
}

TEST_CASE("gradient check: one wrong number among thousands is found without being sampled") {
    const GradientReport report =
        check_gradients(BuggyLinear(Bug::one_entry, 100, 50), some_input({2, 100}), {.samples = 2});
    test::check_finds(report, "weight", "only some");
    CHECK(to_string(report).find("[12, 34]") != std::string::npos);
}

TEST_CASE("gradient check: it names the one wrong layer, and prints expected beside computed") {
    Sequential<Plain<double>> network;
    network.add(Dense<double>(3, 4));
    network.add(BuggyLinear(Bug::reads_transposed, 4, 4));
    network.add(ReLU<double>());
    const GradientReport report = check_gradients(network, some_input({2, 3}));
    test::check_finds(report, "input", "transposed");
    CHECK(report.faults[0].layer == "layer 1 (BuggyLinear)");
    CHECK_FALSE(report);

    const auto cube = [](const Doubles& x) { return x[0] * x[0] * x[0]; };
    const auto wrong = [](const Doubles& x) { return Doubles({1}, {x[0] * x[0]}); };
    std::ostringstream text;
    text << check_function(cube, wrong, {{1}, {2}});
    CHECK(text.str().find(
              "expected      computed\n  [0]                           12             4") !=
          std::string::npos);
    CHECK(text.str().find("0.3333 times") != std::string::npos);
}

TEST_CASE("gradient check: correct code passes on kinks and ties, and with dropout") {
    const Doubles kinks({2, 4}, {0, 0, 6, -1, 1e-7, -1e-9, 6 + 1e-8, 2});
    test::check_passes(check_gradients(ReLU<double>(), kinks));
    test::check_passes(check_gradients(ReLU6<double>(), kinks));
    for (const double at_zero : {0.0, 0.5, 1.0}) {
        const auto slope = [=](double x, double dy) {
            return x == 0 ? at_zero * dy : x > 0 ? dy : 0;
        };
        test::check_passes(check_gradients(Elementwise{rectify, slope}, kinks));
    }
    for (const double value : {0.0, 1.0}) {
        const Doubles flat = Doubles::filled({2, 6, 6, 2}, value);
        test::check_passes(check_gradients(MaxPool<double>({3, 3, 1}), flat));
        for (std::uint64_t seed = 0; seed < 3; ++seed) {
            Sequential<Plain<double>> network(seed);
            network.add(Conv2d<double>(2, 3));
            network.add(BatchNorm<double>(3));
            network.add(ReLU<double>());
            network.add(MaxPool<double>());
            network.add(Dropout<double>(0.5));
            network.add(Flatten<double>());
            network.add(Dense<double>(27, 2));
            const GradientCheckOptions options = {.samples = 40, .seed = seed};
            test::check_passes(check_gradients(network, flat, options));
            // And as one piece, which checks Sequential's own backward pass.
            test::check_passes(check_gradients<Sequential<Plain<double>>>(network, flat, options));
        }
    }
}

TEST_CASE("gradient check: kinks, ties, dropout and round numbers hide no fault") {
    const Doubles zeros({4, 4});
    const auto finds = [&](const Elementwise& layer, const std::string& words) {
        test::check_finds(check_gradients(layer, zeros), "input", words);
    };
    finds({rectify, [](double, double dy) { return dy; }}, "");
    finds({rectify, [](double x, double dy) { return x > 0 ? -dy : 0; }}, "sign");
    finds({rectify, [](double x, double dy) { return dy * rectify(x) / x; }}, "NaN");
    finds({[](double x) { return std::exp(x); }, [](double, double dy) { return dy; }}, "");

    const auto largest = [](const Doubles& x) { return std::fmax(x[0], x[1]); };
    const auto to_every_winner = [&](const Doubles& x) {
        return Doubles({2}, {x[0] == largest(x) ? 1.0 : 0.0, x[1] == largest(x) ? 1.0 : 0.0});
    };
    test::check_finds(check_function(largest, to_every_winner, {{2}, {1, 1}}), "input", "tie");

    const Spoiled<Dropout<double>> unscaled{Dropout<double>(0.5),
                                            [](Dropout<double>&, Doubles& dx) {
                                                for (double& slope : dx.values) slope /= 2;
                                            }};
    test::check_finds(check_gradients(unscaled, some_input({4, 4})), "input", "0.5 times");
}

TEST_CASE("gradient check: a fault of a thousandth shows in all of MobileNetV2" *
          doctest::test_suite("slow")) {
    using Network = MobileNetV2<Plain<double>>;
    Spoiled<Network> network{
        Network(3, {.width = 0.1}), [](Network& spoiled, Doubles&) {
            for (double& slope : spoiled.backbone.blocks[4].depthwise.conv.weight.grad.values)
                slope *= 1.001;
        }};
    initialise(network.tensors(), Random(1));
    const GradientReport report =
        check_gradients(network, some_input({2, 33, 24, 3}), {.samples = 1});
    test::check_finds(report, "backbone.blocks.4.depthwise.conv.weight", "");
}

TEST_CASE("gradient check: what cannot be checked is said, never passed") {
    const Doubles x = some_input({2, 3});
    const auto returning = [&](const Shape& shape) {
        const auto spoil = [=](Dropout<double>&, Doubles& dx) { dx = Doubles(shape); };
        return check_gradients(Spoiled<Dropout<double>>{Dropout<double>(0), spoil}, x);
    };
    test::check_finds(returning({}), "input", "{.input = false}");
    test::check_finds(returning({3, 2}), "input", "transposed");

    Random outside;
    const auto passes_on = [](double, double dy) { return dy; };
    test::check_error(
        [&] {
            check_gradients(Elementwise{[&](double v) { return v * outside.uniform(); }, passes_on},
                            x);
        },
        {"Elementwise", "new answer each time"});
    test::check_error(
        [&] {
            check_gradients(Elementwise{[](double v) { return std::log(-v * v); }, passes_on}, x);
        },
        {"NaN"});
    test::check_error([&] { check_gradients(Dense<double>(4, 2), x); },
                      {"Dense", "[2, 4]", "[2, 3]"});
}

TEST_CASE("gradient check: the tensors are left as they were") {
    Parameter<double> w({3});
    w.value.values = {1, 0, -2};
    w.grad.values = {4, 5, 6};
    const Parameter<double> before = w;
    const auto loss = [&] { return w.value[0] * w.value[2]; };
    const auto backward = [&] { w.grad += Doubles({3}, {w.value[2], 0, w.value[0]}); };
    test::check_passes(check_tensors({{"w", w}}, loss, backward));
    CHECK(w.value == before.value);
    CHECK(w.grad == before.grad);
}
