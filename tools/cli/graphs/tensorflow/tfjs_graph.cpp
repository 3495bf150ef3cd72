// The converter of 2018 wrote texts as lists of bytes and types as numbers. Later ones write base64
// and names such as "DT_FLOAT". All write 64-bit numbers in quotes.

#include "tfjs_graph.hpp"

#include <openssl/evp.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <glassnet/io/text.hpp>

#include "../../frame/lazy_library.hpp"
#include "tfjs_weights.hpp"

namespace glassnet::cli::tensorflow {
namespace {

std::string attribute_text(const Json& json) {
    std::string text;
    if (json.kind == Json::Kind::array) {
        for (const Json& byte : json.items) text += static_cast<char>(byte.integer());
        return text;
    }
    const std::string& code = json.string();
    text.resize(code.size());
    const int size = GLASSNET_LAZY(libcrypto, EVP_DecodeBlock)(
        reinterpret_cast<unsigned char*>(text.data()),
        reinterpret_cast<const unsigned char*>(code.data()), static_cast<int>(code.size()));
    if (size < 0) throw Error(json_string(code) + " is not base64");
    text.resize((std::min)(static_cast<std::size_t>(size), text.find('\0')));
    return text;
}

double attribute_number(const Json& json) {
    static const std::map<std::string, Type> types = {{"DT_FLOAT", Type::float32},
                                                      {"DT_INT32", Type::int32},
                                                      {"DT_UINT8", Type::uint8},
                                                      {"DT_INT64", Type::int64}};
    if (json.kind == Json::Kind::boolean) return json.text == "true" ? 1 : 0;
    if (json.kind == Json::Kind::number) return json.number();
    if (types.contains(json.string())) return static_cast<int>(types.at(json.string()));
    return std::strtod(json.string().c_str(), nullptr);
}

void add_item(const std::string& kind, const Json& item, Attribute& to) {
    if (kind == "s") to.texts.push_back(attribute_text(item));
    if (kind == "i" || kind == "f" || kind == "b" || kind == "type") {
        to.numbers.push_back(attribute_number(item));
    }
}

Attribute parse_attribute(const Json& json) {
    Attribute attribute;
    for (const Json& member : json.object()) add_item(member.key, member, attribute);
    if (const Json* list = json.find("list")) {
        for (const Json& kind : list->object()) {
            for (const Json& item : kind.array()) add_item(kind.key, item, attribute);
        }
    }
    if (const Json* shape = json.find("shape"); shape && shape->find("dim")) {
        for (const Json& axis : (*shape)["dim"].array()) {
            attribute.numbers.push_back(axis.find("size") ? attribute_number(axis["size"]) : 0);
        }
    }
    return attribute;
}

void parse_node(const Json& json, Node& node) {
    node.name = json["name"].string();
    node.op = json["op"].string();
    if (const Json* inputs = json.find("input")) {
        for (const Json& input : inputs->array()) node.input_names.push_back(input.string());
    }
    if (const Json* attributes = json.find("attr")) {
        for (const Json& one : attributes->object())
            node.attributes[one.key] = parse_attribute(one);
    }
}

}  // namespace

bool is_tfjs_model(std::string_view content) {
    const std::string_view text = without_byte_order_mark(content);
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first != std::string_view::npos && text[first] == '{' &&
           (text.find("\"modelTopology\"") != std::string_view::npos ||
            text.find("\"weightsManifest\"") != std::string_view::npos);
}

std::vector<Node> read_tfjs_graph(std::string_view model_json, const ReadShard& read) {
    const Json json = parse_json(without_byte_order_mark(model_json));
    const Json* listed = json["modelTopology"].find("node");
    if (!listed) {
        throw Error(
            "this is a TensorFlow.js layers model; make a graph model of it with "
            "tensorflowjs_converter --input_format tfjs_layers_model --output_format "
            "tfjs_graph_model");
    }
    std::map<std::string, Array> weights = read_tfjs_weights(json["weightsManifest"], read);
    std::vector<Node> nodes;
    for (const Json& one : listed->array()) {
        Node& node = add_node(nodes);
        at_node(node, [&] { parse_node(one, node); });
        if (auto weight = weights.extract(node.name)) node.value = std::move(weight.mapped());
    }
    return nodes;
}

}  // namespace glassnet::cli::tensorflow
