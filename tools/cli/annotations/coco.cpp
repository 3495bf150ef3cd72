// COCO: one JSON file with lists of images, annotations and categories, in any order.
#include <map>
#include <set>
#include <utility>

#include <glassnet/io/picture_files.hpp>
#include <glassnet/learn/data/labelled_pictures.hpp>

#include "loose_json.hpp"

namespace glassnet::cli {
namespace {

/// Ids may be numbers of any size, or strings. 7, 7.0 and "7" are the same, and come before 10.
std::string coco_id(const loose_json::Value& value) {
    std::string id = loose_json::text(value);
    if (value.is_number_float() && id.ends_with(".0")) id.resize(id.size() - 2);
    return natural_key(id);
}

struct CocoLists {
    struct Object {
        std::string image, category;
        std::optional<Truth> truth;
    };
    struct Category {
        std::string name, parent;
    };

    std::map<std::string, Annotation> images;
    std::map<std::string, Category> categories;
    std::vector<Object> objects;

    void add(const std::string& list, const loose_json::Value& item) {
        using namespace loose_json;
        if (list == "annotations") {
            objects.push_back({coco_id(field(item, "image_id")),
                               coco_id(field(item, "category_id")), truth_of(item)});
        } else if (list == "images") {
            const Annotation image{text(field(item, "file_name")),
                                   number(field(item, "width")).value_or(0),
                                   number(field(item, "height")).value_or(0)};
            if (image.picture.empty()) throw Error("an image has no \"file_name\"");
            const Annotation& first =
                images.emplace(coco_id(field(item, "id")), image).first->second;
            if (first.picture != image.picture) {
                throw Error(first.picture + " and " + image.picture + " have the same id");
            }
        } else if (list == "categories") {
            const Category category{text(field(item, "name")), text(field(item, "supercategory"))};
            const Category& first =
                categories.emplace(coco_id(field(item, "id")), category).first->second;
            if (first.name != category.name) {
                throw Error(first.name + " and " + category.name + " have the same id");
            }
            const std::size_t most = most_box_classes + 1;  // with Roboflow's dummy
            if (categories.size() > most) throw Error("there are over 2,000 classes");
        }
    }

    static std::optional<Truth> truth_of(const loose_json::Value& item) {
        using namespace loose_json;
        const std::vector<double> box = numbers(field(item, "bbox"));
        if (box.size() != 4) return std::nullopt;
        return Truth{.box = {box[0], box[1], box[2], box[3]},
                     .crowd = number(field(item, "iscrowd")).value_or(0) != 0,
                     .area = number(field(item, "area"))};
    }

    /// Roboflow adds a category for the whole project, which has no boxes and is the others'
    /// parent.
    std::vector<std::string> class_names() const {
        std::set<std::string> used, parents;
        for (const Object& object : objects) used.insert(object.category);
        for (const auto& [id, category] : categories) parents.insert(category.parent);
        std::vector<std::string> names;
        for (const auto& [id, category] : categories) {
            const bool is_dummy =
                category.parent == "none" && parents.contains(category.name) && !used.contains(id);
            if (!is_dummy) names.push_back(category.name);
        }
        return names;
    }
};

}  // namespace

CocoFile parse_coco(std::string_view json) {
    CocoLists lists;
    const loose_json::Value rest = loose_json::parse_lists(
        json,
        [&](const std::string& list, const loose_json::Value& item) { lists.add(list, item); });
    for (const char* list : {"images", "annotations", "categories"}) {
        if (loose_json::field(rest, list).is_array()) continue;
        throw Error(std::string("a COCO file needs a list of \"") + list + "\"");
    }

    CocoFile file{lists.class_names(), {}, {}};
    std::size_t orphans = 0;
    for (const auto& [image_id, category_id, truth] : lists.objects) {
        const auto image = lists.images.find(image_id);
        const auto category = lists.categories.find(category_id);
        if (image == lists.images.end()) {
            ++orphans;
        } else if (category == lists.categories.end()) {
            image->second.lose("a box has a category_id that is not among the categories");
        } else if (!truth) {
            image->second.lose("an annotation has no \"bbox\" of four numbers");
        } else {
            image->second.add(category->second.name, *truth);
        }
    }
    if (orphans > 0) {
        file.doubts.push_back("left out " + counted(orphans, "annotation") +
                              " whose image_id is not among the images");
    }
    for (auto& [id, image] : lists.images) file.pictures.push_back(std::move(image));
    return file;
}

}  // namespace glassnet::cli
