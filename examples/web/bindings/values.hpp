#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include <glassnet/classifier.hpp>

/// Our types to JavaScript's, and back.
namespace glassnet::web {

using emscripten::val;

struct Field {
    const char* name;
    val value;

    template <class T>
    Field(const char* key, const T& content) : name(key), value(content) {}
    Field(const char* key, const char* text) : name(key), value(text) {}
};

inline val object(std::initializer_list<Field> fields) {
    val result = val::object();
    for (const Field& field : fields) result.set(field.name, field.value);
    return result;
}

/// A copy, as a Float32Array or the like.
template <class T>
val typed_array(const T* first, std::size_t count) {
    return val(emscripten::typed_memory_view(count, first)).call<val>("slice");
}

template <class T>
val typed_array(const std::vector<T>& values) {
    return typed_array(values.data(), values.size());
}

inline val file_bytes(const std::string& bytes) {
    return typed_array(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
}

template <class T>
std::vector<T> numbers(const val& array) {
    return emscripten::convertJSArrayToNumberVector<T>(array);
}

inline Image from_image_data(const val& picture) {
    const std::vector<std::uint8_t> rgba = numbers<std::uint8_t>(picture["data"]);
    return to_image(
        {rgba.data(), picture["width"].as<int>(), picture["height"].as<int>(), PixelFormat::rgba});
}

inline val to_image_data(const Image& picture) {
    std::vector<std::uint8_t> rgba(picture.pixels.size() / 3 * 4, 255);
    for (std::size_t i = 0; i < picture.pixels.size(); ++i)
        rgba[i / 3 * 4 + i % 3] = picture.pixels[i];
    const val data = val::global("ImageData").new_(picture.width, picture.height);
    data["data"].call<void>("set", emscripten::typed_memory_view(rgba.size(), rgba.data()));
    return data;
}

inline val to_js(const Guess& guess) {
    return object({{"index", guess.index}, {"label", guess.label}, {"score", guess.score}});
}

/// As in the JSON of `glassnet classify`, `doubt` is "unfamiliar", "low_score" or absent.
inline val to_js(const Opinion& opinion) {
    val guesses = val::array();
    for (const Guess& guess : opinion.guesses) guesses.call<void>("push", to_js(guess));
    val result = object({{"guesses", guesses}});
    if (opinion.unsure())
        result.set("doubt", opinion.doubt == Doubt::unfamiliar ? "unfamiliar" : "low_score");
    return result;
}

template <class AnyBox>
val box_to_js(const AnyBox& box) {
    return object({{"x", box.x}, {"y", box.y}, {"w", box.w}, {"h", box.h}});
}

}  // namespace glassnet::web
