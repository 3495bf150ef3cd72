#include "pth_file.hpp"

#include <glassnet/io/bytes.hpp>

#include "../frame/archive.hpp"
#include "../weights/checkpoint.hpp"

namespace glassnet::cli::torch {
namespace {

constexpr int max_storages = 20'000;

/// The first pickle of the legacy form is this number.
bool is_legacy(std::string_view bytes) {
    constexpr std::string_view magic = "\x8A\x0A\x6C\xFC\x9C\x46\xF9\x20\x6A\xA8\x50\x19";
    return bytes.starts_with('\x80') && bytes.substr(0, 32).find(magic) != std::string_view::npos;
}

/// All the records lie in one folder, which is named after the file.
std::string record_name(const std::string& path) { return path.substr(path.find('/') + 1); }

Error needs_state_dict(const std::string& what, const std::string& load) {
    return Error("this is " + what +
                 ", which is a program, and glassnet runs none. If you trust the file, save its "
                 "weights alone in Python, and convert weights.pth:\n  model = " +
                 load + "\n  torch.save(model.state_dict(), \"weights.pth\")");
}

}  // namespace

bool is_pth_file(std::string_view bytes) {
    return is_legacy(bytes) || has_record(bytes, [](const std::string& path) {
               return record_name(path) == "data.pkl" || record_name(path) == "archive_format";
           });
}

PthFile::PthFile(std::string_view bytes) {
    if (is_legacy(bytes)) {
        read_legacy(bytes);
    } else {
        read_zip(bytes);
    }
}

void PthFile::read_zip(std::string_view bytes) {
    read_records(bytes, max_checkpoint_bytes, [&](const std::string& path, const Unpack& unpack) {
        const std::string name = record_name(path);
        if (name == "constants.pkl") throw needs_state_dict("TorchScript", "torch.jit.load(FILE)");
        if (name == "archive_format")
            throw needs_state_dict("torch.export's graph", "torch.export.load(FILE).module()");
        records_[name] = unpack();
        return true;
    });
    if (!records_.contains("data.pkl")) throw Error("it has no data.pkl");
    if (records_.contains("byteorder") && records_["byteorder"] != "little")
        throw Error("its numbers are big-endian; load it on a PC, and save it again");
    for (const auto& [name, content] : records_) {
        if (name.starts_with("data/")) storages_[std::string_view(name).substr(5)] = content;
    }
    std::string_view pickle = records_["data.pkl"];
    pickle_.emplace(pickle);
}

/// Three pickles that say nothing of use; the object; the storages' keys; and then each storage,
/// after the count of its numbers.
void PthFile::read_legacy(std::string_view bytes) {
    for (int i = 0; i < 3; ++i) const Pickle passed_over(bytes);
    pickle_.emplace(bytes);
    std::map<std::string_view, int> widths;
    for (const Value& value : pickle_->values()) {
        if (!Storage::is_one(value)) continue;
        const Storage storage(value);
        widths[storage.key] = storage.bytes_a_number();
        if (widths.size() > max_storages) throw Error("it holds more than 20,000 storages");
    }
    const Pickle keys(bytes);
    for (const Value* key : keys.result().items) {
        if (!widths.contains(key->text)) throw Error("it lists a storage that no tensor has");
        const std::uint64_t count = little_endian(bytes, 0, 8);
        if (count > bytes.size()) throw Error(cut_off);
        const std::string_view numbers = slice(bytes, 8, count * widths[key->text]);
        storages_[key->text] = numbers;
        bytes.remove_prefix(8 + numbers.size());
    }
}

SavedTensors PthFile::tensors() const {
    return find_tensors(*pickle_, [this](std::string_view key) {
        if (!storages_.contains(key))
            throw Error(std::string("its numbers are missing: ") + cut_off);
        return storages_.at(key);
    });
}

void PthFile::refuse_other_forms() const {
    for (const Value& value : pickle_->values()) {
        if (value.name() == "_rebuild_qtensor") {
            throw Error("its weights are quantised; convert the checkpoint from before that step");
        }
        if (value.name() == "Conv2d") {
            throw needs_state_dict("a whole pickled model", "torch.load(FILE, weights_only=False)");
        }
    }
}

}  // namespace glassnet::cli::torch
