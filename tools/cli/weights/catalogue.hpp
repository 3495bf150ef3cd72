#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glassnet/layers/window.hpp>
#include <glassnet/vision/preprocessing.hpp>

namespace glassnet::cli {

// weights/README.md explains the fields.

struct PublishedFile {
    std::string name;
    std::int64_t bytes = 0;   ///< 0 if not known.
    std::string sha256 = {};  ///< Empty if not known. Some publishers give only its start.
    bool optional = false;

    /// Whether `content` has the size and the checksum, as far as they are known.
    bool matches(std::string_view content) const;
};

struct CatalogueEntry {
    std::string name, description, licence, address;
    bool run_with_published_weights = false;
    std::vector<PublishedFile> files;
    std::vector<std::string> labels;
    std::optional<Preprocessing> preprocessing;
    std::vector<PublishedFile> other_forms = {};
    Padding padding = Padding::symmetric;  ///< These two are for a state dict, which has neither.
    double epsilon = 1e-5;

    /// What the converted model says of itself.
    std::string origin() const { return description + ". Licence: " + licence; }
};

const std::vector<CatalogueEntry>& catalogue();

/// Null if there is none of that name.
const CatalogueEntry* find_entry(const std::string& name);

/// Throws a `UsageError` that lists the names if there is none of this one.
const CatalogueEntry& entry_named(const std::string& name);

/// The entry whose first file, or another form of it, has exactly this content, or null.
const CatalogueEntry* entry_with_content(std::string_view content);

/// The names, separated by commas.
std::string catalogue_names();

/// A file of weights/, as it was when the command was built.
std::string_view embedded_file(std::string_view name);

}  // namespace glassnet::cli
