#pragma once

#include <map>
#include <optional>

#include "../layer_steps.hpp"
#include "graph.hpp"

namespace glassnet::cli::tensorflow {

/// Works out the values that do not depend on the picture, so that it makes no difference whether
/// TensorFlow has folded a graph's constants.
class Constants {
public:
    explicit Constants(const Graph& graph) : graph_(graph) {}

    /// Throws, naming the node that stands in the way, if the value is no constant.
    const Array& operator[](Port port) { return compute(port, 0); }

    /// A constant that holds one number, or one for each channel.
    std::vector<float> per_channel(Port port, int channels);

    /// From now on, acts as if the graph had this value there.
    void suppose(Port port, Array value);

private:
    const Array& compute(Port port, int depth);

    const Graph& graph_;
    std::map<Port, Array> known_;
    Allowance allowance_;
};

/// Whether the node adds, subtracts, multiplies or divides two inputs.
bool is_arithmetic(const Node& node);

}  // namespace glassnet::cli::tensorflow
