#include "catalogue.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <glassnet/io/model_description.hpp>

#include "../frame/arguments.hpp"
#include "download.hpp"

namespace glassnet::cli {
namespace {

bool is_true(const Json* flag) { return flag != nullptr && flag->text == "true"; }

PublishedFile parse_published_file(const Json& json) {
    PublishedFile file{json["name"].string()};
    if (const Json* bytes = json.find("bytes")) file.bytes = bytes->integer<std::int64_t>();
    if (const Json* checksum = json.find("sha256")) file.sha256 = checksum->string();
    file.optional = is_true(json.find("optional"));
    return file;
}

/// Many entries share one list of names, which is parsed once.
using LabelLists = std::map<std::string, std::vector<std::string>>;

CatalogueEntry parse_entry(const Json& json, LabelLists& lists) {
    CatalogueEntry entry;
    entry.name = json.key;
    entry.description = json["description"].string();
    entry.licence = json["licence"].string();
    entry.address = json["address"].string();
    entry.run_with_published_weights = is_true(&json["run_with_published_weights"]);
    for (const Json& file : json["files"].array())
        entry.files.push_back(parse_published_file(file));
    if (const Json* forms = json.find("other_forms")) {
        for (const Json& file : forms->array())
            entry.other_forms.push_back(parse_published_file(file));
    }
    const std::string& list = json["labels"].string();
    if (!lists.contains(list)) lists[list] = parse_labels(embedded_file(list));
    entry.labels = lists[list];
    if (is_true(json.find("as_tensorflow"))) {
        entry.padding = Padding::same;
        entry.epsilon = 1e-3;
    }
    if (const Json* steps = json.find("preprocessing")) {
        entry.preprocessing = preprocessing_from_json(*steps);
    }
    return entry;
}

}  // namespace

bool PublishedFile::matches(std::string_view content) const {
    if (bytes > 0 && std::cmp_not_equal(content.size(), bytes)) return false;
    return sha256.empty() || cli::sha256(content).starts_with(sha256);
}

const std::vector<CatalogueEntry>& catalogue() {
    static const std::vector<CatalogueEntry> entries = [] {
        const Json json = parse_json(embedded_file("catalogue.json"));
        std::vector<CatalogueEntry> parsed;
        LabelLists lists;
        for (const Json& entry : json.object()) parsed.push_back(parse_entry(entry, lists));
        return parsed;
    }();
    return entries;
}

const CatalogueEntry* find_entry(const std::string& name) {
    for (const CatalogueEntry& entry : catalogue()) {
        if (entry.name == name) return &entry;
    }
    return nullptr;
}

const CatalogueEntry& entry_named(const std::string& name) {
    if (const CatalogueEntry* entry = find_entry(name)) return *entry;
    throw UsageError("\"" + name + "\" is not in the catalogue, which has " + catalogue_names());
}

const CatalogueEntry* entry_with_content(std::string_view content) {
    const std::string checksum = sha256(content);
    const auto is_it = [&](const PublishedFile& file) {
        return !file.sha256.empty() && checksum.starts_with(file.sha256);
    };
    for (const CatalogueEntry& entry : catalogue()) {
        if (is_it(entry.files.front()) || std::ranges::any_of(entry.other_forms, is_it))
            return &entry;
    }
    return nullptr;
}

std::string catalogue_names() {
    std::string names;
    for (const CatalogueEntry& entry : catalogue())
        names += (names.empty() ? "" : ", ") + entry.name;
    return names;
}

std::string_view embedded_file(std::string_view name) {
    static const std::map<std::string_view, std::string_view> files = {
#include "embedded_files.inc"
    };
    if (!files.contains(name))
        throw Error("weights/ had no " + std::string(name) + " at build time");
    return files.at(name);
}

}  // namespace glassnet::cli
