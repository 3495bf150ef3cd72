#include <doctest/doctest.h>

#include <limits>

#include <glassnet/io/sequential_file.hpp>
#include <glassnet/layers/dropout.hpp>
#include <glassnet/layers/flatten.hpp>
#include <glassnet/layers/relu.hpp>
#include <glassnet/layers/tanh.hpp>

#include "../support/errors.hpp"
#include "../support/mutation.hpp"
#include "../support/temporary_folder.hpp"
#include "../support/tensors.hpp"

using namespace glassnet;

namespace {

/// A layer with nothing but the two functions.
struct Twice {
    static Tensor<double> forward(Tensor<double> x) { return x += x; }
    static Tensor<double> backward(const Tensor<double>& /*x*/, const Tensor<double>& dy) {
        return forward(dy);
    }
};

using Stack = Sequential<Plain<double>>;

template <class Bend = ReLU<double>>
Stack small_stack(std::uint64_t seed, int classes = 2, Padding padding = Padding::symmetric) {
    Stack network(seed);
    network.add(Conv2d<double>(1, 2, {3, 3, 2, padding}));
    network.add(BatchNorm<double>(2));
    network.add(Bend());
    network.add(Twice());
    network.add(Flatten<double>());
    network.add(Dense<double>(8, classes));
    return network;
}

Tensor<double> small_pictures() {
    Random random(1);
    return test::random_tensor<double>({3, 4, 4, 1}, random);
}

struct NoInputGradient : Plain<double> {
    bool input_gradient = false;
};

struct SwitchableDense : Dense<double> {
    using Dense::Dense;
    bool input_gradient = true;
};

}  // namespace

TEST_CASE("Sequential: the seed decides the weights, and given weights are kept") {
    const Tensor<double> x = small_pictures();
    CHECK(small_stack(1).forward(x) == small_stack(1).forward(x));
    CHECK(small_stack(1).forward(x) != small_stack(2).forward(x));

    Stack network;
    const Dense<double>& first = network.add(Dense<double>(3, 3));
    CHECK(network.add(Dense<double>(3, 3)).weight.value != first.weight.value);
    CHECK(network.add(first).weight.value == first.weight.value);
    CHECK(network.add(Dropout<double>(0.5)).random.bits() !=
          network.add(Dropout<double>(0.5)).random.bits());
}

TEST_CASE("Sequential: a copy has its own layers") {
    const Stack original = small_stack(1);
    Stack copy;
    copy = original;
    CHECK(copy.forward(small_pictures()) == original.forward(small_pictures()));
    initialise(copy.tensors(), Random(5));
    CHECK(original.forward(small_pictures()) == small_stack(1).forward(small_pictures()));
    CHECK(original.forward(small_pictures()) != copy.forward(small_pictures()));
}

TEST_CASE("Sequential: a path without the input's gradient stops at the first layer that learns") {
    const auto learn = [](auto network, bool wanted) {
        network.add(Flatten<double>());
        CHECK(network.add(SwitchableDense(16, 3)).input_gradient == wanted);
        CHECK(network.add(SwitchableDense(3, 2)).input_gradient);
        Stack::Saved saved;
        const Tensor<double> y = network.forward(small_pictures(), saved);
        CHECK(network.backward(saved, y).size() == (wanted ? 48 : 0));
        return *network.tensors()[0].grad;
    };
    CHECK(learn(Stack(), true) == learn(Sequential<NoInputGradient>(), false));
}

TEST_CASE("Sequential: mistakes name the layer") {
    Stack network = small_stack(1);
    Stack::Saved saved;
    const Tensor<double> large({1, 6, 6, 1});
    test::check_error([&] { network.backward(saved, large); }, {"forward(x, saved)"});
    test::check_error([&] { network.forward(large); }, {"layer 5 (Dense)", "[1, 8]", "[1, 18]"});
    test::check_error([&] { network.forward(large, saved); }, {"layer 5 (Dense)"});
    test::check_error([&] { network.backward(Stack::Saved(6), large); }, {"layer 5", "saved"});
}

TEST_CASE("Sequential: its file") {
    const test::TemporaryFolder folder;
    const auto file = folder / "network.safetensors";
    const Tensor<double> x = small_pictures();
    Stack trained = small_stack(1), other = small_stack(2);
    Stack::Saved saved;
    trained.forward(x, saved);  // moves the running statistics
    save_model(file, trained);

    SUBCASE("gives the same answers") {
        load_model(file, other);
        CHECK(other.forward(x) == trained.forward(x));
        const Metadata metadata = Safetensors::read(file).metadata;
        CHECK(metadata.at("format_version") == "1");
        CHECK(
            metadata.at("layers") ==
            R"(["Conv2d 3x3 stride 2 padding symmetric","BatchNorm","ReLU","Twice","Flatten","Dense"])");
    }
    SUBCASE("fits no other network") {
        const auto refuses = [&](Stack network, const std::string& words) {
            test::check_error([&] { load_model(file, network); }, {"network.safetensors", words});
        };
        refuses(small_stack<Tanh<double>>(1), "layer 2 (Tanh) is \"ReLU\"");
        refuses(small_stack(1, 3), "5.weight");
        refuses(small_stack(1, 2, Padding::same), "padding same");
        refuses(Stack(), "6 layers");
    }
    SUBCASE("is not a classifier's, a newer one or a damaged one") {
        Metadata metadata = Safetensors::read(file).metadata;
        const auto refuses = [&](const std::string& words) {
            save_safetensors(file, trained.tensors(), metadata);
            test::check_error([&] { load_model(file, other); }, {"network.safetensors", words});
            CHECK(other.forward(x) == small_stack(2).forward(x));
        };
        (*trained.tensors().back().value)[0] = std::numeric_limits<double>::quiet_NaN();
        refuses("5.bias");
        metadata["architecture"] = "mobilenet_v2";
        refuses("\"mobilenet_v2\", not \"sequential\"");
        metadata["format_version"] = "2";
        refuses("version 2");
    }
    SUBCASE("survives mutations") {
        const auto load = [&](const std::string& bytes) {
            load_model(Safetensors::view(bytes), other);
        };
        CHECK(test::count_refused_mutations(read_file(file), 500, load) > 250);
    }
}
