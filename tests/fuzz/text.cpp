// JSON and lists of labels. Seeds: weights/
#include <glassnet/io/labels.hpp>

#include "harness.hpp"

void read_untrusted(std::string_view bytes) {
    using namespace glassnet;
    const std::string copy = parse_json(json_string(bytes)).string();
    if (is_utf8(bytes) && copy != bytes) std::abort();
    if (bytes.size() % 2 == 0) {
        parse_labels(bytes);
    } else if (const Json json = parse_json(bytes); json.kind == Json::Kind::number) {
        json.number();
    }
}
