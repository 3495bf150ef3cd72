// The field numbers are those of onnx.proto.

#include "reader.hpp"

namespace glassnet::cli::onnx {
namespace {

bool is_standard(std::string_view domain) { return domain.empty() || domain == "ai.onnx"; }

/// From a ValueInfoProto, through its TypeProto.
Terminal read_terminal(Message info) {
    Message tensor = message_field(message_field(info, 2), 1);
    Terminal terminal{
        std::string(text_field(info, 1)), {}, static_cast<Type>(integer_field(tensor, 1))};
    for (Message shape = message_field(tensor, 2); shape.next(1, Wire::length_delimited);) {
        if (terminal.shape.size() == Array::max_rank) throw Error("a tensor has more than 8 axes");
        terminal.shape.push_back((std::max)(0, integer_field(shape.get_message(), 1)));
    }
    return terminal;
}

class ModelReader {
public:
    explicit ModelReader(const ReadBeside& read) : tensors_(read) {}

    Model read(Message file) {
        while (file.next()) {
            items_.spend(1);
            if (at(file, 7)) {
                read_graph(file.get_message());
            } else if (at(file, 8)) {
                const Message opset = file.get_message();
                if (is_standard(text_field(opset, 1))) model_.opset = integer_field(opset, 2);
            } else if (at(file, 14)) {
                model_.metadata.insert(read_entry(counted(file).get_message()));
            } else {
                file.skip();
            }
        }
        if (model_.opset == 0) throw Error(damaged_graph);  // the opset comes after the graph
        for (const StoredTensor& tensor : initialisers_) {
            if (model_.constants.emplace(tensor.name, tensors_.read(tensor)).second) continue;
            throw Error("the constant \"" + tensor.name.substr(0, 200) + "\" comes twice");
        }
        for (const auto& [index, tensor] : values_)
            model_.nodes[index].value = tensors_.read(tensor);
        // Old files list their weights among the inputs.
        std::erase_if(model_.inputs,
                      [&](const Terminal& in) { return model_.constants.contains(in.name); });
        return std::move(model_);
    }

private:
    void read_graph(Message graph) {
        while (graph.next()) {
            items_.spend(1);
            if (at(graph, 1)) {
                read_node(graph.get_message(), add_node(model_.nodes));
            } else if (at(graph, 5)) {
                initialisers_.push_back(survey(graph.get_message()));
            } else if (at(graph, 11)) {
                model_.inputs.push_back(read_terminal(counted(graph).get_message()));
            } else if (at(graph, 12)) {
                model_.outputs.push_back(read_terminal(counted(graph).get_message()));
            } else {
                graph.skip();
            }
        }
    }

    void read_node(Message message, Node& node) {
        std::string_view domain;
        while (message.next()) {
            items_.spend(1);
            if (at(message, 1)) {
                node.input_names.emplace_back(bytes_of(counted(message)));
            } else if (at(message, 2)) {
                node.output_names.emplace_back(bytes_of(counted(message)));
            } else if (at(message, 3)) {
                node.name = bytes_of(counted(message));
            } else if (at(message, 4)) {
                node.op = bytes_of(counted(message));
            } else if (at(message, 5)) {
                read_attribute(message.get_message(), node);
            } else if (at(message, 7)) {
                domain = bytes_of(counted(message));
            } else {
                message.skip();
            }
        }
        if (!is_standard(domain)) node.op = std::string(domain) + "." + node.op;
        if (node.output_names.empty()) throw Error(damaged_graph);
        if (node.name.empty()) node.name = node.output_names[0];
    }

    void read_attribute(Message message, Node& node) {
        text_.spend(std::ssize(text_field(message, 1)));
        const std::string key(text_field(message, 1));
        Attribute& attribute = node.attributes[key];
        while (message.next()) {
            const std::size_t before = attribute.numbers.size();
            if (at(message, 4)) {
                attribute.texts.emplace_back(bytes_of(counted(message)));
            } else if (at(message, 5) && key == "value") {
                values_.emplace_back(model_.nodes.size() - 1, survey(message.get_message()));
            } else if (!take_floats(message, 2, attribute.numbers) &&
                       !take_integers(message, 3, attribute.numbers) &&
                       !take_floats(message, 7, attribute.numbers) &&
                       !take_integers(message, 8, attribute.numbers)) {
                message.skip();
            }
            items_.spend(1 + static_cast<std::int64_t>(attribute.numbers.size() - before));
        }
    }

    /// For a field whose text is about to be copied.
    Message& counted(Message& message) {
        Message ahead = message;
        text_.spend(std::ssize(bytes_of(ahead)));
        return message;
    }

    StoredTensor survey(Message tensor) {
        tensor_count_.spend(1);
        text_.spend(std::ssize(text_field(tensor, 8)));
        return tensors_.survey(tensor);
    }

    Model model_;
    TensorReader tensors_;
    std::vector<StoredTensor> initialisers_;
    std::vector<std::pair<std::size_t, StoredTensor>> values_;  // by the index of their node
    Allowance items_{1'000'000, "the graph has more than 1,000,000 names and attribute values"};
    Allowance text_{50'000'000, "the graph has more than 50 MB of names and metadata"};
    Allowance tensor_count_{100'000, "the graph has more than 100,000 tensors"};
};

}  // namespace

bool is_onnx_model(std::string_view content) {
    try {
        Message file(content.data(), content.size());
        if (!file.next() || !at(file, 1, Wire::varint)) return false;
        file.skip();
        // The graph is not entered, so that a file that was cut off is still known.
        for (int notes = 0; notes < 100 && file.next(); ++notes, file.skip()) {
            if (at(file, 7)) return true;
            if (!at(file, 5, Wire::varint) && !at(file, file.tag())) return false;
        }
        return false;
    } catch (const protozero::exception&) {
        return false;
    }
}

Model read_model(std::string_view content, const ReadBeside& read) {
    try {
        return ModelReader(read).read({content.data(), content.size()});
    } catch (const protozero::exception&) {
        throw Error(damaged_graph);
    }
}

}  // namespace glassnet::cli::onnx
