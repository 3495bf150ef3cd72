#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <vector>

#include <glassnet/detect/average_precision.hpp>
#include <glassnet/learn/unit_length.hpp>
#include <glassnet/vision/draw.hpp>

/// The made-up data from which the handbook takes its figures, for the examples and the tests.
/// Every number, and the order of every random draw, is as the handbook has it.
namespace handbook {

using namespace glassnet;

/// A linear congruential generator.
struct Generator {
    std::uint32_t state;

    /// In [0, 1).
    double uniform() { return (state = 1664525 * state + 1013904223) / 0x1p32; }

    double normal() {
        const double radius = std::sqrt(-2 * std::log(uniform() + 1e-12));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }
};

// Chapters 1 to 4 and 8: a street, seen by a traffic camera.

inline constexpr int horizon = 72;

/// A half goes up.
inline int nearest(double x) { return static_cast<int>(std::floor(x + 0.5)); }

/// value = gain * value + offset + noise * (u - 0.5), with one draw u for each pixel
inline Image exposed(Image picture, double gain, double offset, double noise, Generator random) {
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x) {
            const double grain = noise * (random.uniform() - 0.5);
            for (int c = 0; c < 3; ++c)
                picture(y, x, c) = nearest_byte(gain * picture(y, x, c) + offset + grain);
        }
    return picture;
}

inline Image at_night(const Image& picture) { return exposed(picture, 0.22, 6, 24, {7}); }
inline Image in_fog(const Image& picture) { return exposed(picture, 0.38, 0.62 * 205, 0, {7}); }

inline Image empty_street() {
    Image street(320, 180);
    for (int y = 0; y < horizon; ++y) {
        const double k = y / 72.0;
        const Colour sky = {nearest_byte(150 + 55 * k), nearest_byte(180 + 35 * k),
                            nearest_byte(215 + 10 * k)};
        fill_box(street, {0, y, 320, 1}, sky);
    }
    fill_box(street, {0, horizon, 320, 108}, {92, 108, 78});
    for (const PixelBox& building :
         {PixelBox{8, 50, 34, 22}, {46, 42, 20, 30}, {230, 54, 40, 18}, {276, 46, 30, 26}}) {
        fill_box(street, building, {88, 94, 104});
    }
    for (int y = horizon; y < 180; ++y) {  // the road widens as it comes nearer
        const double k = (y - horizon) / 108.0, half = 18 + 170 * k;
        const int left = nearest(160 - half), right = nearest(160 + half), line = nearest(2 * k);
        fill_box(street, {left, y, right - left + 1, 1}, {70, 72, 77});
        const bool dash = static_cast<int>((y - horizon) / (3 + 9 * k)) % 2 == 0;
        if (dash) fill_box(street, {160 - line, y, 2 * line + 1, 1}, {236, 232, 214});
    }
    for (int y = 146; y <= 167; ++y)  // a puddle
        for (int x = 214; x <= 283; ++x) {
            const double u = (x - 249) / 35.0, v = (y - 157) / 11.0;
            if (u * u + v * v <= 1) fill_box(street, {x, y, 1, 1}, {168, 188, 212});
        }
    fill_box(street, {58, 34, 3, 110}, {40, 42, 46});  // a lamp post
    fill_box(street, {58, 34, 16, 3}, {40, 42, 46});
    return street;
}

inline void paint_car(Image& street, const PixelBox& body, Colour paint) {
    const auto [x, y, w, h] = body;
    const int wheel = nearest(0.2 * w);
    fill_box(street, body, paint);
    fill_box(street, {x + nearest(0.18 * w), y + 2, nearest(0.64 * w), nearest(0.36 * h)},
             {42, 52, 64});
    fill_box(street, {x + 3, y + h - 2, wheel, 3}, {20, 20, 22});
    fill_box(street, {x + w - 3 - wheel, y + h - 2, wheel, 3}, {20, 20, 22});
}

/// The street at time t, with two cars, a motorcycle and the sensor's noise.
inline Image scene(double t = 0, int seed = 42) {
    Image street = empty_street();
    paint_car(street, {nearest(96 + 22 * t), 118, 52, 28}, {176, 42, 38});
    paint_car(street, {nearest(190 - 10 * t), 94, 30, 17}, {222, 222, 214});
    fill_box(street, {nearest(150 + 14 * t), 142, 12, 20}, {32, 34, 40});
    return exposed(street, 1, 0, 8, {static_cast<std::uint32_t>(seed + nearest(1000 * t))});
}

// Chapter 6: what a detector might answer.

inline constexpr int person = 1, car = 3, motorcycle = 4, boat = 9;  // COCO's ids

/// What is really in scene(0).
inline std::vector<Truth> vehicles() {
    return {{car, {96, 118, 52, 28}}, {car, {190, 94, 30, 17}}, {motorcycle, {150, 142, 12, 20}}};
}

/// Twenty boxes before suppression. Each is labelled with its place in the list.
inline std::vector<Detection> raw_boxes() {
    return {
        {car, "0", .86F, {92, 115, 50, 21}},          {car, "1", .77F, {101, 112, 55, 22}},
        {car, "2", .63F, {100, 114, 50, 26}},         {car, "3", .52F, {98, 116, 52, 31}},
        {car, "4", .40F, {90, 122, 56, 21}},          {car, "5", .25F, {90, 119, 45, 26}},
        {car, "6", .88F, {193, 96, 34, 13}},          {car, "7", .77F, {192, 90, 27, 20}},
        {car, "8", .62F, {188, 97, 32, 21}},          {car, "9", .52F, {187, 94, 31, 18}},
        {car, "10", .38F, {188, 95, 30, 13}},         {car, "11", .27F, {187, 90, 32, 16}},
        {motorcycle, "12", .90F, {149, 144, 11, 19}}, {motorcycle, "13", .75F, {150, 141, 11, 21}},
        {motorcycle, "14", .64F, {149, 142, 11, 20}}, {motorcycle, "15", .54F, {149, 140, 13, 22}},
        {motorcycle, "16", .40F, {149, 142, 13, 19}}, {motorcycle, "17", .30F, {152, 142, 13, 21}},
        {person, "18", .34F, {55, 34, 10, 110}},      {boat, "19", .22F, {214, 146, 70, 22}}};
}

/// A detector's answers on 200 objects, of which every third is small, and 120 false alarms.
struct Survey {
    static constexpr int objects = 200, small_objects = 67, large_objects = 133;

    std::vector<JudgedAnswer> all, on_small, on_large;

    Survey() {
        Generator random{2026};
        for (int i = 0; i < objects; ++i) {
            const bool is_small = i % 3 == 0;
            if (random.uniform() >= (is_small ? 0.6 : 0.9)) continue;
            const double score =
                std::fmin(0.99, (is_small ? 0.35 : 0.55) + 0.45 * random.uniform());
            all.push_back({static_cast<float>(score), true});
            (is_small ? on_small : on_large).push_back(all.back());
        }
        for (int i = 0; i < 120; ++i) {
            all.push_back({static_cast<float>(0.85 * std::pow(random.uniform(), 2.2)), false});
        }
    }
};

// Chapter 7: fingerprints of two classes, rivers (0) and roads (1).

struct ExampleSet {
    Tensor<float> x;  // [examples, features], each of length 1
    std::vector<int> labels;

    int size() const { return x.rows(); }
    std::span<const float> row(int n) const { return {&x(n, 0), &x(n, 0) + x.channels()}; }
};

class Fingerprints {
public:
    static constexpr int features = 1280, river = 0, road = 1, neither = -1;
    static constexpr std::array<int, 7> sizes = {1, 2, 3, 5, 10, 20, 40};

    ExampleSet five, train, test, biased, fair, swapped;
    Tensor<float> probe;               // one more river, to set beside `five`
    std::vector<ExampleSet> left_out;  // for each of `sizes`, four for k = 1, then four for k = 5

    Fingerprints() {
        for (std::vector<float>& centre : centres_) centre = positive(0.6, 0.2);
        for (int i = 0; i < features; ++i) centres_[1][i] = (centres_[0][i] + centres_[1][i]) / 2;
        five = draw(5, neither, 1.1);
        probe = unit_length(Tensor<float>({1, features}, sample(river, 1.1, false)));
        for (const int size : sizes)
            for (int run = 0; run < 8; ++run) left_out.push_back(draw(size));
        train = draw(15);
        test = draw(40);
        night_ = positive(1.4, 0);
        biased = draw(15, river);
        fair = draw(40);
        swapped = draw(40, road);
    }

    /// So many rivers, then as many roads. One class may be seen at night.
    ExampleSet draw(int each, int night_class = neither, double spread = 1.4) {
        std::vector<float> values;
        std::vector<int> labels;
        for (int n = 0; n < 2 * each; ++n) {
            const int label = labels.emplace_back(n / each);
            for (const float v : sample(label, spread, label == night_class)) values.push_back(v);
        }
        return {unit_length(Tensor<float>({2 * each, features}, values)), labels};
    }

private:
    std::vector<float> positive(double deviation, double mean) {
        std::vector<float> values(features);
        for (float& v : values)
            v = static_cast<float>(std::fmax(0, deviation * random_.normal() + mean));
        return values;
    }

    std::vector<float> sample(int label, double spread, bool night) {
        std::vector<float> values(features);
        for (int i = 0; i < features; ++i) {
            const double v = centres_[label][i] + 0.5 * spread * random_.normal();
            values[i] = static_cast<float>(std::fmax(0, night ? v + night_[i] : v));
        }
        return values;
    }

    Generator random_{7};
    std::array<std::vector<float>, 2> centres_;
    std::vector<float> night_;
};

}  // namespace handbook
