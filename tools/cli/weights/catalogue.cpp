#include "catalogue.hpp"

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

CatalogueEntry parse_entry(const Json& json) {
    CatalogueEntry entry;
    entry.name = json.key;
    entry.description = json["description"].string();
    entry.licence = json["licence"].string();
    entry.address = json["address"].string();
    entry.run_with_published_weights = is_true(&json["run_with_published_weights"]);
    for (const Json& file : json["files"].array())
        entry.files.push_back(parse_published_file(file));
    entry.labels = parse_labels(embedded_file(json["labels"].string()));
    if (const Json* steps = json.find("preprocessing")) {
        entry.preprocessing = preprocessing_from_json(*steps);
    }
    return entry;
}

}  // namespace

bool PublishedFile::matches(std::string_view content) const {
    if (bytes > 0 && std::cmp_not_equal(content.size(), bytes)) return false;
    return sha256.empty() || sha256 == cli::sha256(content);
}

const std::vector<CatalogueEntry>& catalogue() {
    static const std::vector<CatalogueEntry> entries = [] {
        const Json json = parse_json(embedded_file("catalogue.json"));
        std::vector<CatalogueEntry> parsed;
        for (const Json& entry : json.object()) parsed.push_back(parse_entry(entry));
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
    for (const CatalogueEntry& entry : catalogue()) {
        const PublishedFile& first = entry.files.front();
        if (!first.sha256.empty() && first.matches(content)) return &entry;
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
