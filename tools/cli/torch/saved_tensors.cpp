#include "saved_tensors.hpp"

#include <array>
#include <bit>
#include <unordered_set>
#include <utility>

#include <glassnet/io/bytes.hpp>
#include <glassnet/io/half.hpp>

namespace glassnet::cli::torch {
namespace {

constexpr int max_nesting = 32, max_tensors = 100'000, max_name_bytes = 500;

using ToFloat = float (*)(std::uint64_t bits);

/// Null unless the storage holds numbers that weights can be.
ToFloat float_reader(std::string_view type) {
    using Bits = std::uint64_t;
    if (type == "FloatStorage")
        return [](Bits b) { return std::bit_cast<float>(static_cast<std::uint32_t>(b)); };
    if (type == "DoubleStorage")
        return [](Bits b) { return static_cast<float>(std::bit_cast<double>(b)); };
    if (type == "HalfStorage")
        return [](Bits b) { return from_float16(static_cast<std::uint16_t>(b)); };
    if (type == "BFloat16Storage")
        return [](Bits b) { return from_bfloat16(static_cast<std::uint16_t>(b)); };
    return nullptr;
}

/// (storage, offset, sizes, strides, ...) if the value would have become a tensor, or else null.
const Value* tensor_arguments(const Value& value) {
    const Value* inner = &value;
    if (value.kind == Value::Kind::call && value.callee->name().starts_with("_rebuild_parameter"))
        inner = &(*value.argument)[0];
    if (inner->kind != Value::Kind::call) return nullptr;
    const Value *callee = inner->callee, *arguments = inner->argument;
    if (callee->name() == "_rebuild_from_type_v2") {  // a subclass, or a tensor with attributes
        callee = &(*arguments)[0];
        arguments = &(*arguments)[2];
    }
    return callee->name().starts_with("_rebuild_tensor") ? arguments : nullptr;
}

/// tensor[a, b, c, d] = storage[offset + a * stride[0] + b * stride[1] + ...]
Tensor<float> load_view(const Value& arguments, const StorageBytes& bytes_of) {
    const Storage storage(arguments[0]);
    const ToFloat to_float = float_reader(storage.type);
    if (!to_float) throw Error("it is in a " + std::string(storage.type) + ", not of floats");
    const std::string_view bytes = bytes_of(storage.key);
    const int width = storage.bytes_a_number();
    const std::int64_t stored = std::ssize(bytes) / width, offset = arguments[1].count();
    const Value &sizes = arguments[2], &strides = arguments[3];
    const std::size_t rank = sizes.items.size();
    if (rank > 4) throw Error("it has more than 4 axes");

    // No factor is above `stored`, so nothing overflows, and a small file makes no huge tensor.
    const auto within = [&](std::int64_t count) {
        if (count > stored) throw Error("it reaches past the numbers that are stored for it");
        return count;
    };
    std::array<int, 4> size = {1, 1, 1, 1};
    std::array<std::int64_t, 4> stride = {};
    std::int64_t count = 1, end = within(offset) + 1;
    for (std::size_t axis = 0; axis < rank; ++axis) {
        size[axis] = static_cast<int>(within(sizes[axis].count()));
        count = within(count * size[axis]);
        if (size[axis] > 1) stride[axis] = within(strides[axis].count());
        end += (size[axis] - 1) * stride[axis];
    }
    if (count == 0) throw Error("it is empty");
    within(end);

    Tensor<float> tensor(Shape(std::span<const int>(size.data(), rank == 0 ? 1 : rank)));
    int next = 0;
    for (int a = 0; a < size[0]; ++a)
        for (int b = 0; b < size[1]; ++b)
            for (int c = 0; c < size[2]; ++c)
                for (int d = 0; d < size[3]; ++d) {
                    const std::int64_t at =
                        offset + a * stride[0] + b * stride[1] + c * stride[2] + d * stride[3];
                    tensor[next++] = to_float(little_endian(bytes, at * width, width));
                }
    return tensor;
}

struct TensorSearch {
    const StorageBytes& bytes_of;
    SavedTensors found = {};
    std::unordered_set<const Value*> entered = {};  // so that cycles and repeats cost nothing
    int tensors = 0;

    // NOLINTBEGIN(misc-no-recursion): at most `max_nesting` deep
    void enter(const Value& container, const std::string& path, int depth) {
        entered.insert(&container);
        if (depth > max_nesting) throw Error("its dicts and lists are nested more than 32 deep");
        const std::vector<const Value*>& items = container.items;
        if (container.kind == Value::Kind::list) {
            for (std::size_t i = 0; i < items.size(); ++i) {
                const Value index{Value::Kind::integer, static_cast<std::int64_t>(i)};
                visit(index, *items[i], container, path, depth);
            }
            return;
        }
        for (std::size_t i = 0; i < items.size(); i += 2)
            visit(*items[i], *items[i + 1], container, path, depth);
        const Value* pairs = listed_pairs(container);
        if (!pairs || !entered.insert(pairs).second) return;
        for (const Value* pair : pairs->items)
            visit((*pair)[0], (*pair)[1], container, path, depth);
    }

    void visit(const Value& key, const Value& value, const Value& container,
               const std::string& path, int depth) {
        const Value* arguments = tensor_arguments(value);
        const bool filled =
            (value.kind != Value::Kind::global && !value.items.empty()) || listed_pairs(value);
        if (!arguments && (!filled || entered.contains(&value))) return;
        if (path.size() + key.text.size() > max_name_bytes) return;
        const std::string name =
            path +
            (key.kind == Value::Kind::text ? std::string(key.text) : std::to_string(key.number));
        if (!arguments) return enter(value, name + ".", depth + 1);
        if (++tensors > max_tensors) throw Error("it holds more than 100,000 tensors");
        const auto load = [arguments, bytes = bytes_of] { return load_view(*arguments, bytes); };
        const std::vector<const Value*>& sizes = (*arguments)[2].items;
        double count = 1;
        for (std::size_t axis = 0; axis < sizes.size() && axis < 4; ++axis)
            count *= static_cast<double>(sizes[axis]->count());
        const bool floating = float_reader(Storage((*arguments)[0]).type) != nullptr;
        found[name] = {static_cast<int>(sizes.size()), count, floating, &container, load};
    }
    // NOLINTEND(misc-no-recursion)

    /// Python 2 wrote OrderedDict([[key, value], ...]).
    static const Value* listed_pairs(const Value& value) {
        const bool listed = value.kind == Value::Kind::call &&
                            value.callee->name() == "OrderedDict" && !value.argument->items.empty();
        return listed ? value.argument->items[0] : nullptr;
    }
};

}  // namespace

// The reference is to ("storage", its class, its key, its device, its length).
bool Storage::is_one(const Value& value) {
    return value.kind == Value::Kind::reference && !value.argument->items.empty() &&
           value.argument->items[0]->text == "storage";
}

Storage::Storage(const Value& reference) {
    if (!is_one(reference)) throw Error("a tensor in it has no storage");
    const Value& id = *reference.argument;
    type = id[1].name();
    key = id[2].text;
    if (type.size() > 100 || key.size() > 100) throw Error("a storage's name is too long");
    if (id.items.size() > 5 && id[5].kind == Value::Kind::list)
        throw Error("PyTorch 0.3 or older wrote this; load it in a newer one, and save it again");
}

int Storage::bytes_a_number() const {
    if (type == "ComplexDoubleStorage") return 16;
    if (type == "DoubleStorage" || type == "LongStorage" || type == "ComplexFloatStorage") return 8;
    if (type == "FloatStorage" || type == "IntStorage" || type == "QInt32Storage") return 4;
    return type == "HalfStorage" || type == "BFloat16Storage" || type == "ShortStorage" ? 2 : 1;
}

SavedTensors find_tensors(const Pickle& pickle, const StorageBytes& bytes_of) {
    TensorSearch search{bytes_of};
    search.enter(pickle.result(), "", 1);
    return std::move(search.found);
}

}  // namespace glassnet::cli::torch
