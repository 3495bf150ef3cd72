#include "constants.hpp"

#include <utility>

#include "../operations.hpp"

namespace glassnet::cli::tensorflow {

const Array& Constants::compute(Port port, int depth) {
    const Node& node = graph_[port];
    if (node.op == "Const" && node.value) return *node.value;
    if (known_.contains(port)) return known_.at(port);
    if (node.op == "Const") throw Misfit(node, "it holds neither 32-bit floats nor whole numbers");
    if (node.is({"Variable", "VariableV2", "VarHandleOp", "ReadVariableOp"})) {
        throw Misfit(node, "it is a variable, whose value lies in a checkpoint; freeze the graph");
    }
    if (!can_operate(node)) throw Misfit(node, "a constant belongs there, but it is " + node.op);
    if (depth == Graph::max_depth) throw Misfit(node, "it is computed in more than 200 steps");

    Operands operands;
    for (const Port input : node.inputs) operands.push_back(&compute(input, depth + 1));
    return known_[port] =
               at_node(node, [&] { return operate(node, port.output, operands, allowance_); });
}

std::vector<float> Constants::per_channel(Port port, int channels) {
    const Array& array = (*this)[port];
    allowance_.spend(channels);
    if (array.size() == channels && (channels == 1 || array.shape.back() == channels)) {
        return array.values;
    }
    if (array.size() != 1) throw Error("its constant is not one number for each channel");
    std::vector<float> repeated(channels, array.scalar());
    return repeated;
}

void Constants::suppose(Port port, Array value) {
    known_.clear();
    known_[port] = std::move(value);
}

bool is_arithmetic(const Node& node) {
    return node.is({"Add", "AddV2", "AddN", "BiasAdd", "Sub", "Mul", "Div", "RealDiv"}) &&
           node.inputs.size() == 2;
}

}  // namespace glassnet::cli::tensorflow
