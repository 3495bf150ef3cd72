#include "arguments.hpp"

#include <sstream>

#include <glassnet/io/file.hpp>
#include <glassnet/io/file_kind.hpp>
#include <glassnet/io/picture_files.hpp>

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

/// Where a path will lead once its missing folders have been made: "new/../a.png" is "a.png".
std::filesystem::path destination_of(const std::filesystem::path& path) {
    std::error_code failed;
    std::filesystem::path reached;
    for (const std::filesystem::path& step : std::filesystem::absolute(path, failed)) {
        const std::filesystem::path real = std::filesystem::canonical(reached / step, failed);
        reached = failed ? (reached / step).lexically_normal() : real;
    }
    return reached;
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
    if (std::filesystem::equivalent(input, destination_of(output), either_is_missing)) {
        throw Error(output.string() + ": this is an input too; choose another name for the output");
    }
}

void refuse_to_replace_other_than(const std::string& kind, const std::filesystem::path& output) {
    const std::filesystem::path file = destination_of(output);
    std::error_code missing;
    if (!std::filesystem::is_regular_file(file, missing)) return;
    std::string start(64, '\0');
    start.resize(open_file(file).read(start.data(), std::ssize(start)).gcount());
    // mktemp leaves an empty file, but an empty YOLO label says that a picture shows nothing.
    const bool placeholder = start.empty() && lower_case(to_utf8(file.extension())) != ".txt" &&
                             std::filesystem::hard_link_count(file) == 1;
    if (placeholder || kind_of_file(start) == kind) return;
    throw Error(to_utf8(output) + ": this is not " + kind +
                ", and may be an input; choose another name for the output");
}

}  // namespace glassnet::cli
