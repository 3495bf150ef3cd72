#include "tfjs_weights.hpp"

#include <cmath>
#include <set>
#include <utility>

#include <glassnet/io/file.hpp>
#include <glassnet/io/file_kind.hpp>

#include "../../frame/archive.hpp"
#include "../stored_numbers.hpp"

namespace glassnet::cli::tensorflow {
namespace {

constexpr std::size_t max_shard_bytes = 400'000'000;  // of one group

/// Mirrors often add ".bin" to the published names, or drop it.
std::string read_shard(const std::string& name, const ReadShard& read) {
    if (!stays_inside(name)) {
        throw Error("the shard " + json_string(name) + " lies outside the model's folder");
    }
    std::optional<std::string> content = read(name);
    if (!content)
        content = read(name.ends_with(".bin") ? name.substr(0, name.size() - 4) : name + ".bin");
    if (!content) throw Error("the shard " + name + " is missing; put it beside this file");
    naming_errors(name, [&] { expect_real_file(*content); });
    return std::move(*content);
}

Storage storage_named(const std::string& type) {
    if (type == "float32") return stored_float;
    if (type == "float16") return stored_half;
    if (type == "int32") return stored_integer<std::int32_t>;
    if (type == "uint16") return stored_integer<std::uint16_t>;
    if (type == "uint8" || type == "bool") return stored_integer<std::uint8_t>;
    throw Error("its type, " + json_string(type) + ", is not one that weights have");
}

std::string_view take_bytes(std::string_view& rest, std::uint64_t count) {
    if (count > rest.size()) throw Error("the shards end before it does; download them again");
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(count);
    return taken;
}

/// Takes one constant off the front of `rest`. Nothing if it is text.
std::optional<Array> take_weight(const Json& entry, std::string_view& rest, Allowance& values) {
    Array array;
    for (const Json& size : entry["shape"].array()) array.shape.push_back(size.integer());
    const std::uint64_t count = count_of(array.shape);
    const std::string& type = entry["dtype"].string();
    if (type == "string") {
        for (std::uint64_t i = 0; i < count; ++i) {
            take_bytes(rest, little_endian(take_bytes(rest, 4), 0, 4));
        }
        return std::nullopt;
    }
    const Json* quantised = entry.find("quantization");
    const std::string& stored_type = quantised ? (*quantised)["dtype"].string() : type;
    const Storage storage = storage_named(stored_type);
    values.spend(static_cast<std::int64_t>(count));
    array.values = storage.read(take_bytes(rest, count * storage.bytes));
    if (quantised && stored_type != "float16") {
        const double scale = (*quantised)["scale"].number(), least = (*quantised)["min"].number();
        for (float& value : array.values) {
            const double real = value * scale + least;
            value = static_cast<float>(type == "int32" ? std::round(real) : real);
        }
    }
    return array;
}

}  // namespace

std::map<std::string, Array> read_tfjs_weights(const Json& manifest, const ReadShard& read) {
    std::map<std::string, Array> weights;
    std::set<std::string> shards;
    Allowance values(Array::max_values);
    for (const Json& group : manifest.array()) {
        std::string joined;  // a constant may run on from one shard into the next
        for (const Json& path : group["paths"].array()) {
            const std::string& name = path.string();
            if (!shards.insert(name).second) throw Error("the shard " + name + " is listed twice");
            joined += read_shard(name, read);
            if (joined.size() > max_shard_bytes) throw Error("the shards hold more than 400 MB");
        }
        std::string_view rest = joined;
        for (const Json& entry : group["weights"].array()) {
            const std::string& name = entry["name"].string();
            std::optional<Array> array = naming_errors(
                "weight " + json_string(name), [&] { return take_weight(entry, rest, values); });
            if (array) weights[name] = std::move(*array);
        }
        if (!rest.empty()) {
            throw Error("the shards hold " + std::to_string(rest.size()) +
                        " bytes more than this file lists, so they belong to another model");
        }
    }
    return weights;
}

}  // namespace glassnet::cli::tensorflow
