// The field numbers are those of TensorProto in onnx.proto.

#include "tensor_reader.hpp"

#include <charconv>

#include <glassnet/io/file.hpp>
#include <glassnet/io/file_kind.hpp>
#include <glassnet/io/json.hpp>

#include "../../frame/archive.hpp"

namespace glassnet::cli::onnx {
namespace {

std::optional<Storage> storage_for(Type type) {
    switch (type) {
        case Type::float32:
            return stored_float;
        case Type::float16:
            return stored_half;
        case Type::bfloat16:
            return stored_bfloat;
        case Type::float64:
            return stored_double;
        case Type::int32:
            return stored_integer<std::int32_t>;
        case Type::int64:
            return stored_integer<std::int64_t>;
        case Type::boolean:
            return stored_integer<std::uint8_t>;
        default:
            return std::nullopt;
    }
}

constexpr const char* unfilled = "its numbers do not fill its shape";

/// Without `raw_data`, floats are in field 4 and doubles in 10. The bits of all other types are
/// whole numbers in 5 or 7.
std::vector<float> listed_values(Message message, const Storage& storage, std::size_t count) {
    std::vector<float> values;
    const auto take = [&](std::uint64_t bits) {
        if (values.size() == count) throw Error(unfilled);
        values.push_back(storage.value(bits));
    };
    while (message.next()) {
        if (at(message, 4) || at(message, 10)) {
            const std::string_view bytes = bytes_of(message);
            for (std::size_t i = 0; i < bytes.size(); i += storage.bytes) {
                take(little_endian(bytes, i, storage.bytes));
            }
        } else if (at(message, 5) || at(message, 7)) {
            for (const std::uint64_t bits : message.get_packed_uint64()) take(bits);
        } else if (at(message, 4, Wire::fixed32)) {
            take(message.get_fixed32());
        } else if (at(message, 5, Wire::varint) || at(message, 7, Wire::varint)) {
            take(message.get_uint64());
        } else {
            message.skip();
        }
    }
    return values;
}

}  // namespace

std::pair<std::string, std::string> read_entry(Message entry) {
    return {std::string(text_field(entry, 1)), std::string(text_field(entry, 2))};
}

StoredTensor TensorReader::survey(Message message) {
    StoredTensor tensor{message};
    std::vector<double> sizes;
    while (message.next()) {
        if (at(message, 2, Wire::varint)) {
            tensor.type = static_cast<Type>(message.get_enum());
        } else if (at(message, 8)) {
            tensor.name = bytes_of(message);
        } else if (at(message, 9)) {
            tensor.raw = bytes_of(message);
        } else if (at(message, 13)) {
            auto entry = read_entry(message.get_message());
            if (entry.first == "location" || entry.first == "offset")
                tensor.place.insert(std::move(entry));
        } else if (at(message, 14, Wire::varint)) {
            tensor.external = message.get_enum() == 1;
        } else if (!take_integers(message, 1, sizes)) {
            message.skip();
        }
        if (sizes.size() > Array::max_rank) throw Error("a tensor has more than 8 axes");
    }
    for (const double size : sizes) tensor.shape.push_back(to_integer(size));
    numbers_.spend(count_of(tensor.shape));
    return tensor;
}

Constant TensorReader::read(const StoredTensor& tensor) {
    const std::optional<Storage> storage = storage_for(tensor.type);
    if (!storage) return {{{0}, {}}, tensor.type};
    return naming_errors("tensor " + json_string(tensor.name.substr(0, 200)), [&] {
        const std::size_t count = count_of(tensor.shape), size = count * storage->bytes;
        const std::string_view raw = tensor.external ? external_bytes(tensor, size) : tensor.raw;
        if (!raw.empty() && raw.size() != size) throw Error(unfilled);
        Constant constant{
            {tensor.shape,
             raw.empty() ? listed_values(tensor.message, *storage, count) : storage->read(raw)},
            tensor.type};
        if (constant.values.size() != count) throw Error(unfilled);
        return constant;
    });
}

std::string_view TensorReader::external_bytes(const StoredTensor& tensor, std::size_t count) {
    std::map<std::string, std::string> place = tensor.place;
    const std::string &name = place["location"], &digits = place["offset"];
    const std::string file = "its data file " + json_string(name.substr(0, 200));
    if (name.size() > 255 || name.find('\0') != std::string::npos || !stays_inside(name)) {
        throw Error(file + " lies outside the model's folder");
    }
    if (!files_.contains(name)) {
        if (files_.size() == 10'000) throw Error("there are more than 10,000 data files");
        std::optional<std::string> content = read_(name);
        if (!content) throw Error(file + " is missing; put it beside this file");
        bytes_.spend(std::ssize(*content));
        files_[name] = std::move(*content);
    }
    const std::string& content = files_.at(name);
    std::uint64_t offset = 0;
    const char* end = digits.data() + digits.size();
    const auto [stop, problem] = std::from_chars(digits.data(), end, offset);
    if (!digits.empty() && (stop != end || problem != std::errc()))
        throw Error("its offset is no number");
    return naming_errors(file, [&] {
        if (content.size() < offset + count) expect_real_file(content);
        return slice(content, offset, count);
    });
}

}  // namespace glassnet::cli::onnx
