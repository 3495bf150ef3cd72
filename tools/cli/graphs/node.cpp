#include "node.hpp"

#include <algorithm>

#include "convolutions.hpp"

namespace glassnet::cli {

bool BasicNode::is(std::initializer_list<std::string_view> ops) const {
    return std::find(ops.begin(), ops.end(), op) != ops.end();
}

double BasicNode::number(const std::string& key, double fallback) const {
    const auto found = attributes.find(key);
    const bool present = found != attributes.end() && !found->second.numbers.empty();
    return present ? found->second.numbers[0] : fallback;
}

int BasicNode::integer(const std::string& key, int fallback) const {
    return to_integer(number(key, fallback));
}

Axes BasicNode::integers(const std::string& key) const {
    Axes whole;
    if (!attributes.contains(key)) return whole;
    for (const double one : attributes.at(key).numbers) whole.push_back(to_integer(one));
    return whole;
}

std::vector<std::string> BasicNode::texts(const std::string& key) const {
    return attributes.contains(key) ? attributes.at(key).texts : std::vector<std::string>();
}

std::string BasicNode::text(const std::string& key) const {
    return texts(key).empty() ? "" : texts(key).front();
}

Misfit::Misfit(const BasicNode& node, const std::string& reason)
    : Error(misfit(node.name, reason)) {}

void refuse(const BasicNode& node) {
    throw Error("they have no " + node.op.substr(0, 100) + " there");
}

}  // namespace glassnet::cli
