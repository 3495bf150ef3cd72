#include "python_preprocessing.hpp"

#include <algorithm>
#include <vector>

#include <glassnet/io/json_value.hpp>

namespace glassnet::cli::torch {
namespace {

using Lines = std::vector<std::string>;

constexpr const char* to_pixels = "pixels = torchvision.transforms.functional.to_tensor(picture)";

std::string python_pair(int first, int second) {
    return "(" + std::to_string(first) + ", " + std::to_string(second) + ")";
}

Lines pillow_lines(const Preprocessing& steps) {
    const std::string filter =
        steps.resize == Resize::pillow_bicubic ? "3)  # bicubic" : "2)  # bilinear";
    if (steps.short_side == 0) {
        return {
            "picture = picture.resize(" + python_pair(steps.width, steps.height) + ", " + filter,
            to_pixels};
    }
    const bool zoo = steps.rounding == Rounding::onnx_zoo;
    const auto cover = [&](int side) {
        return std::to_string(steps.short_side * side / std::min(steps.width, steps.height));
    };
    const auto scaled = [&](const std::string& side, const std::string& to,
                            const std::string& from) {
        return zoo ? "round(" + to + " / " + from + " * " + side + ")"
                   : side + " * " + to + " // " + from;
    };
    const auto start = [&](const std::string& side, const std::string& kept) {
        if (zoo) return side + " // 2 - " + kept + " // 2";
        const std::string spare = "(" + side + " - " + kept + ")";
        return steps.rounding == Rounding::torchvision ? "round(" + spare + " / 2)"
                                                       : spare + " // 2";
    };
    const std::string across = cover(steps.width), down = cover(steps.height);
    const std::string width = std::to_string(steps.width), height = std::to_string(steps.height);
    const std::string tall = across == down ? "w < h" : "w * " + down + " < h * " + across;
    return {"w, h = picture.size",
            "w, h = (" + across + ", " + scaled("h", across, "w") + ") if " + tall + " else (" +
                scaled("w", down, "h") + ", " + down + ")",
            "picture = picture.resize((w, h), " + filter,
            "x, y = " + start("w", width) + ", " + start("h", height),
            "picture = picture.crop((x, y, x + " + width + ", y + " + height + "))",
            to_pixels};
}

Lines tensorflow_lines(const Preprocessing& steps) {
    const bool corners = steps.resize == Resize::tensorflow_align_corners;
    return {to_pixels,
            "for new in " + python_pair(steps.width, steps.height) +
                ":  # TensorFlow's resize, across and then down",
            "    old = pixels.shape[2]",
            std::string("    at = torch.arange(new) * ") +
                (corners ? "((old - 1) / max(new - 1, 1))" : "(old / new)"),
            "    low, high = at.long(), (at.long() + 1).clamp(max=old - 1)",
            "    pixels = pixels[..., low].lerp(pixels[..., high], at - low).transpose(1, 2)"};
}

}  // namespace

std::string python_preprocessing(const Preprocessing& steps) {
    std::string source = "def prepare(picture):  # from Pillow, upright and RGB\n";
    const auto add = [&](const Lines& lines) {
        for (const std::string& line : lines) source += "    " + line + "\n";
    };
    if (steps.central_fraction < 1) {
        add({"x, y = (int((n - n * " + json_number(steps.central_fraction) +
                 ") / 2) for n in picture.size)",
             "picture = picture.crop((x, y, picture.width - x, picture.height - y))"});
    }
    add(steps.uses_pillow() ? pillow_lines(steps) : tensorflow_lines(steps));
    add({"mean, deviation = " + json_array(steps.mean, json_number) + ", " +
             json_array(steps.deviation, json_number),
         "return torchvision.transforms.functional.normalize(pixels, mean, deviation)[None]"});
    return source;
}

}  // namespace glassnet::cli::torch
