#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include <glassnet/io/file.hpp>
#include <glassnet/io/json.hpp>

#include "../support/data.hpp"
#include "../support/tensors.hpp"

namespace glassnet::test {

/// One case of a file that tests/reference/layer_values.py wrote: tensors by name.
struct Values {
    Json json;

    static std::vector<Values> read(const std::string& name) {
        const Json file =
            parse_json(read_file(source_file("tests/reference/values/" + name + ".json")));
        std::vector<Values> cases;
        for (const Json& item : file.array()) cases.push_back({item});
        REQUIRE_FALSE(cases.empty());
        return cases;
    }

    Tensor<double> operator[](const std::string& name) const {
        std::vector<int> sizes;
        std::vector<double> values;
        for (const Json& size : json[name]["shape"].array()) sizes.push_back(size.integer());
        for (const Json& value : json[name]["values"].array()) values.push_back(value.number());
        return {Shape(sizes), values};
    }

    void check(const std::string& name, const Tensor<double>& found) const {
        CHECK_MESSAGE(relative_error(found, (*this)[name]) < 1e-13, name);
    }
    void check(const std::string& name, double found) const { check(name, {{1}, {found}}); }
};

}  // namespace glassnet::test
