#pragma once

#include <cstddef>
#include <filesystem>
#include <set>
#include <string>

#include "safetensors.hpp"

namespace glassnet {

/// The bytes of a safetensors file that holds these tensors, in this order.
template <class T>
std::string to_safetensors(const NamedTensors<T>& tensors, const Metadata& metadata = {}) {
    SafetensorsHeader::expect_count(tensors.size());
    std::string header = R"({"__metadata__":{)";
    for (const auto& [key, text] : metadata) {
        header += (header.ends_with('{') ? "" : ",") + json_string(key) + ":" + json_string(text);
    }
    header += '}';

    std::set<std::string> names = {"__metadata__"};
    std::size_t size = 0;
    for (const NamedTensor<T>& tensor : tensors) {
        if (!names.insert(tensor.name).second) throw Error("two tensors are named " + tensor.name);
        const Shape& shape = tensor.value->shape;
        if (shape.rank == 0 || shape.count() != tensor.value->size()) {
            throw Error("tensor " + tensor.name + " has no shape, or values that do not fill it");
        }
        const std::size_t begin = size;
        size += sizeof(T) * shape.count();
        header += "," + json_string(tensor.name) + R"(:{"dtype":")" + stored_type<T> +
                  R"(","shape":)" + to_string(shape) + R"(,"data_offsets":[)" +
                  std::to_string(begin) + "," + std::to_string(size) + "]}";
    }
    header += '}';
    header.append((8 - header.size() % 8) % 8, ' ');  // so that the numbers are aligned
    if (header.size() > SafetensorsHeader::max_bytes) throw Error("the metadata is over 100 MB");

    std::string bytes;
    bytes.reserve(8 + header.size() + size);
    for (int i = 0; i < 8; ++i) bytes += static_cast<char>(std::uint64_t{header.size()} >> (8 * i));
    bytes += header;
    for (const NamedTensor<T>& tensor : tensors) {
        bytes.append(reinterpret_cast<const char*>(tensor.value->data()),
                     sizeof(T) * tensor.value->size());
    }
    return bytes;
}

template <class T>
void save_safetensors(const std::filesystem::path& path, const NamedTensors<T>& tensors,
                      const Metadata& metadata = {}) {
    write_file(path,
               naming_errors(to_utf8(path), [&] { return to_safetensors(tensors, metadata); }));
}

}  // namespace glassnet
