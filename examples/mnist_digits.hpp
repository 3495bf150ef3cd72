#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <numeric>
#include <string>
#include <vector>

#include <glassnet/io/idx.hpp>

namespace mnist {

using namespace glassnet;

struct Batch {
    Tensor<float> pictures;  // [examples, 28, 28, 1], from 0 for paper to 1 for ink
    std::vector<int> labels;
};

/// One part of MNIST: "train", with 60,000 handwritten digits, or "t10k", with 10,000 more.
struct Digits {
    static constexpr int side = 28, area = side * side;

    Tensor<std::uint8_t> pixels, labels;
    std::vector<int> order;  // in which batches take them

    Digits(const std::filesystem::path& folder, const std::string& part)
        : pixels(read(folder, part + "-images", "idx3-ubyte")),
          labels(read(folder, part + "-labels", "idx1-ubyte")),
          order(labels.size()) {
        expect_shape((to_utf8(folder) + ": the pictures of " + part).c_str(), pixels.shape,
                     {size(), side, side});
        std::iota(order.begin(), order.end(), 0);
    }

    int size() const { return labels.size(); }

    /// `count` digits from `first` on, or as many as are left.
    Batch batch(int first, int count) const {
        count = (std::min)(count, size() - first);
        Batch batch{Tensor<float>({count, side, side, 1}), {}};
        for (int n = 0; n < count; ++n) {
            const int digit = order[first + n];
            std::array<std::uint8_t, area> ink{};
            std::copy_n(&pixels(digit, 0, 0), area, ink.begin());
            std::transform(ink.begin(), ink.end(), &batch.pictures(n, 0, 0, 0),
                           [](float value) { return value * (1.0F / 255); });
            batch.labels.push_back(labels[digit]);
        }
        return batch;
    }

private:
    /// Some unpacking programs restore the files' first names, with a dot for the second dash.
    static Tensor<std::uint8_t> read(const std::filesystem::path& folder, const std::string& name,
                                     const std::string& ending) {
        for (const std::string& file : {name + "-" + ending, name + "." + ending}) {
            if (is_regular_file(folder / file)) return read_idx<std::uint8_t>(folder / file);
        }
        const std::string file = name + "-" + ending, quoted = '"' + to_utf8(folder) + '"';
        if (exists(folder / (file + ".gz"))) {
            throw Error("MNIST is still compressed. Unpack it with:\n  gunzip " + quoted + "/*.gz");
        }
        throw Error("There is no " + file + " in " + quoted +
                    ". From glassnet's folder, get MNIST with:\n  tools/mnist \"" +
                    to_utf8(absolute(folder)) + '"');
    }
};

}  // namespace mnist
