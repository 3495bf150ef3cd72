#include "pth_writer.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "../frame/lazy_library.hpp"

namespace glassnet::cli::torch {
namespace {

// pickle.cpp names the instructions. "(" opens a tuple, and "t" closes it.

std::string pickled_word(char instruction, std::size_t number) {
    std::string bytes(1, instruction);
    for (int i = 0; i < 4; ++i) bytes += static_cast<char>(number >> (8 * i));
    return bytes;
}

std::string pickled_integer(int number) { return pickled_word('J', number); }
std::string pickled_text(const std::string& text) { return pickled_word('X', text.size()) + text; }

/// _rebuild_tensor_v2(storage, 0, sizes, strides, False, OrderedDict())
std::string pickled_tensor(const Shape& shape, const std::string& key) {
    std::string sizes, strides;
    for (int axis = shape.rank - 1, stride = 1; axis >= 0; stride *= shape[axis--]) {
        sizes.insert(0, pickled_integer(shape[axis]));
        strides.insert(0, pickled_integer(stride));
    }
    const std::string storage = "(" + pickled_text("storage") + "ctorch\nFloatStorage\n" +
                                pickled_text(key) + pickled_text("cpu") +
                                pickled_integer(shape.count()) + "tQ";
    return "ctorch._utils\n_rebuild_tensor_v2\n(" + storage + pickled_integer(0) + "(" + sizes +
           "t(" + strides + "t\x89" + "ccollections\nOrderedDict\n)RtR";
}

using Records = std::vector<std::pair<std::string, std::string_view>>;

std::string zipped(const Records& records) {
    const auto append = [](archive*, void* to, const void* bytes, std::size_t size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
        return static_cast<la_ssize_t>(size);
    };
    const auto expect = [](la_ssize_t status) {
        if (status < 0) throw Error("libarchive could not make a zip archive");
    };
    std::string zip;
    const std::unique_ptr<archive, int (*)(archive*)> owner(
        GLASSNET_LAZY(libarchive, archive_write_new)(),
        GLASSNET_LAZY(libarchive, archive_write_free));
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(
        GLASSNET_LAZY(libarchive, archive_entry_new)(),
        GLASSNET_LAZY(libarchive, archive_entry_free));
    archive* writer = owner.get();
    expect(GLASSNET_LAZY(libarchive, archive_write_set_format_zip)(writer));
    expect(GLASSNET_LAZY(libarchive, archive_write_zip_set_compression_store)(writer));
    expect(GLASSNET_LAZY(libarchive, archive_write_set_bytes_per_block)(writer, 0));
    expect(GLASSNET_LAZY(libarchive, archive_write_open)(writer, &zip, nullptr, append, nullptr));
    GLASSNET_LAZY(libarchive, archive_entry_set_mode)(entry.get(), AE_IFREG | 0644);
    for (const auto& [name, content] : records) {
        GLASSNET_LAZY(libarchive, archive_entry_set_pathname)(entry.get(), name.c_str());
        GLASSNET_LAZY(libarchive, archive_entry_set_size)(entry.get(), std::ssize(content));
        expect(GLASSNET_LAZY(libarchive, archive_write_header)(writer, entry.get()));
        expect(
            GLASSNET_LAZY(libarchive, archive_write_data)(writer, content.data(), content.size()));
    }
    expect(GLASSNET_LAZY(libarchive, archive_write_close)(writer));
    return zip;
}

}  // namespace

std::string to_pth(const NamedTensors<float>& tensors) {
    Records records = {
        {"archive/data.pkl", ""}, {"archive/byteorder", "little"}, {"archive/version", "3\n"}};
    std::string pickle = "\x80\x02}(";
    for (const NamedTensor<float>& tensor : tensors) {
        const std::string key = std::to_string(records.size());
        pickle += pickled_text(tensor.name) + pickled_tensor(tensor.value->shape, key);
        records.emplace_back("archive/data/" + key,
                             std::string_view(reinterpret_cast<const char*>(tensor.value->data()),
                                              sizeof(float) * tensor.value->size()));
    }
    pickle += "u.";
    records.front().second = pickle;
    return zipped(records);
}

}  // namespace glassnet::cli::torch
