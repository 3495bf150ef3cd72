#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bytes.hpp"
#include "file.hpp"
#include "json.hpp"

/// A safetensors file is the header's length in 8 bytes, the header as JSON, then all the numbers:
///
///   {"__metadata__": {"key": "text"},
///    "dense.weight": {"dtype": "F32", "shape": [10, 784], "data_offsets": [0, 31360]}}
namespace glassnet {

using Metadata = std::map<std::string, std::string>;

struct TensorEntry {
    std::string type;  // such as "F32"
    std::vector<int> shape;
    std::uint64_t begin = 0, end = 0;  // bytes after the header
};

struct SafetensorsHeader {
    static constexpr std::uint64_t max_bytes = 100'000'000, max_tensors = 100'000;

    Metadata metadata;
    std::map<std::string, TensorEntry> entries;

    SafetensorsHeader() = default;

    /// Checks that the tensors fill the `data_bytes` after the header exactly.
    SafetensorsHeader(std::string_view json, std::uint64_t data_bytes) {
        const Json header = parse_json(json);
        for (const Json& member : header.object()) {
            if (member.key != "__metadata__") {
                entries[member.key] =
                    naming_errors("tensor " + member.key, [&] { return read_entry(member); });
            } else if (member.kind != Json::Kind::null) {
                for (const Json& item : member.object()) metadata[item.key] = item.string();
            }
        }
        expect_count(entries.size());
        expect_to_fill(data_bytes);
    }

    static void expect_count(std::uint64_t tensors) {
        if (tensors > max_tensors) throw Error("a file holds at most 100,000 tensors");
    }

private:
    static std::uint64_t bits_of(const std::string& type) {
        if (type == "F64" || type == "I64" || type == "U64" || type == "C64") return 64;
        if (type == "F32" || type == "I32" || type == "U32") return 32;
        if (type == "F16" || type == "BF16" || type == "I16" || type == "U16") return 16;
        if (type == "BOOL" || type == "I8" || type == "U8" || type.starts_with("F8_")) return 8;
        if (type.starts_with("F6_")) return 6;
        if (type == "F4") return 4;
        throw Error("unknown type " + json_string(type));
    }

    static TensorEntry read_entry(const Json& json) {
        TensorEntry entry;
        entry.type = json["dtype"].string();
        std::uint64_t bits = bits_of(entry.type);
        for (const Json& axis : json["shape"].array()) {
            const int size = entry.shape.emplace_back(axis.integer());
            if (size < 0 || (size > 0 && bits > UINT64_MAX / size)) throw Error("impossible shape");
            bits *= size;
        }
        const std::vector<Json>& offsets = json["data_offsets"].array();
        if (offsets.size() != 2) throw Error("it needs two data offsets");
        entry.begin = offsets[0].integer<std::uint64_t>();
        entry.end = offsets[1].integer<std::uint64_t>();
        if (entry.end < entry.begin || bits % 8 != 0 || entry.end - entry.begin != bits / 8) {
            throw Error("its bytes do not match its shape and type");
        }
        return entry;
    }

    void expect_to_fill(std::uint64_t data_bytes) const {
        std::multimap<std::pair<std::uint64_t, std::uint64_t>, std::string_view> in_order;
        for (const auto& [name, entry] : entries)
            in_order.emplace(std::pair(entry.begin, entry.end), name);
        std::uint64_t filled = 0;
        for (const auto& [range, name] : in_order) {
            const std::string tensor = "tensor " + std::string(name) + ": ";
            if (range.first != filled) throw Error(tensor + "it overlaps another or leaves a gap");
            if (range.second > data_bytes) throw Error(tensor + cut_off);
            filled = range.second;
        }
        if (filled != data_bytes) throw Error("there are stray bytes after the last tensor");
    }
};

}  // namespace glassnet
