// Pascal VOC: an XML file for each picture.
#include <algorithm>

#include <pugixml.hpp>

#include <glassnet/io/labels.hpp>
#include <glassnet/io/picture_files.hpp>

#include "annotation.hpp"

namespace glassnet::cli {
namespace {

struct VocSpan {
    double start, length;
};

/// Pixels count from 1, and both ends belong to the box; but some tools count from 0. Equal ends
/// come from a stray click. That and reversed ends are passed on, to be named with the others.
VocSpan voc_span(double first, double last) {
    if (last == first) return {first, 0};
    const double start = std::min(first, last) - std::clamp(std::min(first, last), 0.0, 1.0);
    const double end = std::max(first, last);
    return last > first ? VocSpan{start, end - start} : VocSpan{end, start - end};
}

/// Only direct children count: a <part> has a name and a box of its own.
void add_voc_object(Annotation& annotation, const pugi::xml_node& object) {
    const std::string name = object.child_value("name");
    const pugi::xml_node box = object.child("bndbox");
    const auto left = number_in(box.child_value("xmin")),
               right = number_in(box.child_value("xmax"));
    const auto top = number_in(box.child_value("ymin")),
               bottom = number_in(box.child_value("ymax"));
    if (!left || !right || !top || !bottom) {
        return annotation.lose("an object lacks a number for xmin, ymin, xmax or ymax");
    }
    const VocSpan x = voc_span(*left, *right), y = voc_span(*top, *bottom);
    const std::string difficult(label_lines::trimmed(object.child_value("difficult")));
    annotation.add(name, {.box = {x.start, y.start, x.length, y.length},
                          .crowd = number_in(difficult) == 1 || lower_case(difficult) == "true"});
}

struct XmlDepthCheck : pugi::xml_tree_walker {
    bool for_each(pugi::xml_node& node) override {
        return node.type() != pugi::node_element || depth() < deepest_annotation;
    }
};

}  // namespace

Annotation parse_voc(std::string_view xml) {
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(xml.data(), xml.size(), pugi::parse_default | pugi::parse_trim_pcdata);
    if (!result) {
        throw Error("the XML is broken at byte " + std::to_string(result.offset) + " (" +
                    result.description() + ")");
    }
    if (XmlDepthCheck check; !document.traverse(check))
        throw Error("the XML is nested over 32 deep");
    const pugi::xml_node root = document.child("annotation");
    if (!root) throw Error("this is not Pascal VOC, whose outermost element is <annotation>");
    Annotation annotation{root.child_value("filename"),
                          number_in(root.child("size").child_value("width")).value_or(0),
                          number_in(root.child("size").child_value("height")).value_or(0)};
    for (const pugi::xml_node& object : root.children("object")) add_voc_object(annotation, object);
    return annotation;
}

}  // namespace glassnet::cli
