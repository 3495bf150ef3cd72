#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "../protobuf.hpp"
#include "model.hpp"

namespace glassnet::cli::onnx {

/// The content of a file beside the model; nothing if there is none of that name.
using ReadBeside = std::function<std::optional<std::string>(const std::string&)>;

/// A TensorProto whose numbers have not been read yet.
struct StoredTensor {
    Message message;
    std::string name = {};
    Axes shape = {};
    Type type = {};
    std::string_view raw = {};
    bool external = false;
    std::map<std::string, std::string> place = {};  ///< Its "location" and "offset", if external.
};

class TensorReader {
public:
    explicit TensorReader(ReadBeside read) : read_(std::move(read)) {}

    /// Counts the numbers, so that a file with too many is refused before any is read.
    StoredTensor survey(Message message);

    /// A type that no weight or size has, such as text, gives no values.
    Constant read(const StoredTensor& tensor);

private:
    std::string_view external_bytes(const StoredTensor& tensor, std::size_t count);

    ReadBeside read_;
    std::map<std::string, std::string> files_;
    Allowance numbers_{Array::max_values, "the graph holds more than 100,000,000 numbers"};
    Allowance bytes_{400'000'000, "the external data is larger than 400 MB"};
};

/// A key and its value, as in metadata.
std::pair<std::string, std::string> read_entry(Message entry);

}  // namespace glassnet::cli::onnx
