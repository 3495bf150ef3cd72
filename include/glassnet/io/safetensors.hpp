#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../core/named_tensors.hpp"
#include "file_kind.hpp"
#include "half.hpp"
#include "safetensors_header.hpp"

namespace glassnet {

static_assert(std::endian::native == std::endian::little,
              "tensors are stored as they lie in memory");

/// The name that safetensors has for `float` or `double`.
template <class T>
    requires std::same_as<T, float> || std::same_as<T, double>
inline constexpr const char* stored_type = std::same_as<T, float> ? "F32" : "F64";

/// An open safetensors file, for one thread at a time. Opening reads and checks only the header;
/// each tensor then goes straight from the file to where it is wanted. Every error names the file.
class Safetensors : public SafetensorsHeader {
public:
    static Safetensors read(const std::filesystem::path& path) {
        std::ifstream file = open_file(path);
        const std::streamoff size = file.seekg(0, std::ios::end).tellg();
        if (size < 0)
            throw Error(to_utf8(path) + ": tensors cannot be read from a pipe; give a file");
        return {to_utf8(path), std::move(file), {}, static_cast<std::uint64_t>(size)};
    }

    /// Reads from bytes in memory, which must outlive the result.
    static Safetensors view(std::string_view bytes, std::string name = "the model in memory") {
        return {std::move(name), std::ifstream(), bytes, bytes.size()};
    }

    const std::string& name() const { return name_; }
    bool contains(const std::string& tensor) const { return entries.contains(tensor); }

    [[noreturn]] void fail(const std::string& why) const { throw Error(name_ + ": " + why); }

    /// A scalar has shape [1].
    Shape shape(const std::string& tensor) const {
        if (!contains(tensor)) fail("tensor " + tensor + " is missing");
        const std::vector<int>& axes = entries.at(tensor).shape;
        return naming_errors(name_ + ": tensor " + tensor,
                             [&] { return axes.empty() ? Shape{1} : Shape(std::span(axes)); });
    }

    /// Throws unless the tensor can be read into one of this shape. The file then has at least two
    /// bytes for each value, so it is safe to make room for them.
    void expect(const std::string& tensor, const Shape& wanted) const {
        expect_shape((name_ + ": tensor " + tensor).c_str(), shape(tensor), wanted);
        expect_floating(tensor);
    }

    /// Any stored F32, F64, F16 or BF16 tensor, as `T`.
    template <std::floating_point T = float>
    Tensor<T> tensor(const std::string& tensor_name) const {
        const Shape stored = shape(tensor_name);
        expect_floating(tensor_name);
        Tensor<T> found(stored);
        fill(tensor_name, found);
        return found;
    }

    /// Fills a network's tensors from those of the same names and shapes. If one is missing or
    /// differs, none is changed. The file may hold others.
    template <class T>
    void load(const NamedTensors<T>& tensors) const {
        for (const NamedTensor<T>& wanted : tensors) expect(wanted.name, wanted.value->shape);
        for (const NamedTensor<T>& wanted : tensors) fill(wanted.name, *wanted.value);
    }

private:
    Safetensors(std::string name, std::ifstream file, std::string_view memory, std::uint64_t size)
        : name_(std::move(name)), file_(std::move(file)), memory_(memory) {
        naming_errors(name_, [&] {
            const std::string start = text(0, (std::min)(size, std::uint64_t{64}));
            expect_real_file(start);
            if (start.size() > 8 && start[8] != '{') {
                const std::string kind = kind_of_file(start);
                throw Error("this is " + (kind.empty() ? "" : kind + ", ") +
                            "not a safetensors file; "
                            "give a model that `glassnet fetch`, `convert` or `train` wrote");
            }
            const std::uint64_t length = little_endian(start, 0, 8);
            if (length > max_bytes)
                throw Error("this is not a safetensors file, or its header is over 100 MB");
            if (length > size - 8) throw Error(cut_off);
            data_start_ = 8 + length;
            SafetensorsHeader::operator=(SafetensorsHeader(text(8, length), size - data_start_));
        });
    }

    void copy(std::uint64_t offset, std::uint64_t count, void* to) const {
        char* bytes = static_cast<char*>(to);
        if (!file_.is_open()) {
            slice(memory_, offset, count).copy(bytes, static_cast<std::size_t>(count));
        } else if (!file_.seekg(static_cast<std::streamoff>(offset))
                        .read(bytes, static_cast<std::streamsize>(count))) {
            fail(cut_off);
        }
    }

    std::string text(std::uint64_t offset, std::uint64_t count) const {
        std::string bytes(static_cast<std::size_t>(count), '\0');
        copy(offset, count, bytes.data());
        return bytes;
    }

    void expect_floating(const std::string& tensor) const {
        const std::string& type = entries.at(tensor).type;
        if (type == "F32" || type == "F64" || type == "F16" || type == "BF16") return;
        fail("tensor " + tensor + " holds " + type + " numbers, not F32, F64, F16 or BF16");
    }

    template <class T>
    void fill(const std::string& tensor, Tensor<T>& to) const {
        const TensorEntry& entry = entries.at(tensor);
        const auto read_into = [&](void* data) {
            copy(data_start_ + entry.begin, entry.end - entry.begin, data);
        };
        const auto convert = [&](auto stored_zero, auto to_number) {
            std::vector<decltype(stored_zero)> stored(to.values.size());
            read_into(stored.data());
            for (int i = 0; i < to.size(); ++i) to[i] = static_cast<T>(to_number(stored[i]));
        };
        const auto same = [](auto number) { return number; };
        if (entry.type == stored_type<T>) return read_into(to.data());
        if (entry.type == "F32") return convert(0.0F, same);
        if (entry.type == "F64") return convert(0.0, same);
        convert(std::uint16_t{}, entry.type == "F16" ? from_float16 : from_bfloat16);
    }

    std::string name_;
    mutable std::ifstream file_;
    std::string_view memory_;  // if there is no file
    std::uint64_t data_start_ = 0;
};

}  // namespace glassnet
