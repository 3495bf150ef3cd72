#pragma once

#include <map>
#include <string>
#include <vector>

#include <glassnet/learn/monitor.hpp>

namespace glassnet::cli {

/// Gives ids to a data set's classes: in the order of its own list, or else in that of the
/// alphabet.
class ClassNames {
public:
    /// From the set's list. Such names are taken exactly as they are.
    void declare(const std::vector<std::string>& names);

    /// From a box.
    void count(const std::string& name);

    /// Call it once, after the last box. Names that were typed box by box and differ only as "Ball"
    /// and "ball" do become one class, spelled as most are. Single letters stay apart.
    std::vector<std::string> settle(const Monitor& monitor);

    int id_of(const std::string& name) const { return ids_.at(name); }

private:
    void expect_few() const;

    std::vector<std::string> classes_;
    std::map<std::string, int> ids_, undeclared_;  // the second counts boxes
};

}  // namespace glassnet::cli
