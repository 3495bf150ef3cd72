#include "arguments.hpp"

#include <sstream>

namespace glassnet::cli {
namespace {

template <class Number>
Number number_within(const std::string& name, const std::string& text, const char* kind,
                     Number lowest, Number highest) {
    std::istringstream stream(text);
    Number value{};
    if (stream >> value && stream.eof() && lowest <= value && value <= highest) return value;
    std::ostringstream message;
    message << "--" << name << " takes " << kind << " from " << lowest << " to " << highest
            << ", not \"" << text << '"';
    throw UsageError(message.str());
}

}  // namespace

const std::string& Arguments::text(const std::string& name) const {
    const auto found = values.find(name);
    if (found == values.end() || found->second.empty()) throw UsageError("give --" + name);
    return found->second;
}

int Arguments::integer(const std::string& name, int lowest, int highest) const {
    return number_within(name, text(name), "a whole number", lowest, highest);
}

double Arguments::number(const std::string& name, double lowest, double highest) const {
    return number_within(name, text(name), "a number", lowest, highest);
}

void refuse_to_overwrite(const std::filesystem::path& input, const std::filesystem::path& output) {
    std::error_code either_is_missing;
    if (std::filesystem::equivalent(input, output, either_is_missing)) {
        throw Error(output.string() + ": this is an input too; choose another name for the output");
    }
}

}  // namespace glassnet::cli
