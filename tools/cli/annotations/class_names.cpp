#include "class_names.hpp"

#include <utility>

#include <glassnet/io/labels.hpp>
#include <glassnet/learn/data/match_classes.hpp>

#include "annotation.hpp"

namespace glassnet::cli {

void ClassNames::expect_few() const {
    if (ids_.size() + undeclared_.size() > most_box_classes)
        throw Error("there are over 2,000 classes");
}

void ClassNames::declare(const std::vector<std::string>& names) {
    for (const std::string& written : names) {
        const std::string name(without_blanks(label_lines::trimmed(written)));
        if (name.empty() || ids_.contains(name)) continue;
        classes_.push_back(name);
        ids_[name] = static_cast<int>(classes_.size());
        undeclared_.erase(name);
        expect_few();
    }
}

void ClassNames::count(const std::string& name) {
    if (!ids_.contains(name)) ++undeclared_[name];
    expect_few();
}

std::vector<std::string> ClassNames::settle(const Monitor& monitor) {
    const auto key = [](const std::string& name) {
        return name.size() == 1 ? name : loose_class_name(name);
    };
    std::map<std::string, std::string> usual;
    for (const auto& [name, boxes] : undeclared_) {
        std::string& spelling = usual[key(name)];
        if (spelling.empty() || boxes > undeclared_.at(spelling)) spelling = name;
    }
    std::vector<std::string> names;
    names.reserve(usual.size());
    for (const auto& [loose, spelling] : usual) names.push_back(spelling);
    sort_naturally(names, [](const std::string& name) { return name; });

    const std::map<std::string, int> typed = std::exchange(undeclared_, {});
    declare(names);
    for (const auto& [name, boxes] : typed) {
        const std::string& spelling = usual.at(key(name));
        if (name != spelling)
            monitor.note("took the class \"" + name + "\" for \"" + spelling + "\"");
        ids_[name] = ids_.at(spelling);
    }
    return classes_;
}

}  // namespace glassnet::cli
