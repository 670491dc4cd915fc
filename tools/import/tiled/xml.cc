#include "tools/import/tiled/xml.h"

#include <algorithm>
#include <map>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>
#include <pugixml.hpp>
#include <utf8.h>

#include "sim/authoring/text/document.h"

namespace tickgate::importing::tiled {
namespace {

// The list in which JSON keeps elements of this name; empty if it has none.
std::string_view ListFor(std::string_view element) {
  static const std::map<std::string_view, std::string_view> kLists{
      {"layer", "layers"}, {"objectgroup", "layers"},     {"imagelayer", "layers"},
      {"group", "layers"}, {"tileset", "tilesets"},       {"object", "objects"},
      {"tile", "tiles"},   {"property", "properties"},    {"item", "value"},
      {"chunk", "chunks"}, {"objecttype", "objecttypes"}, {"frame", "animation"}};
  const auto found = kLists.find(element);
  return found != kLists.end() ? found->second : "";
}

class XmlConverter {
 public:
  XmlConverter(Job& job, const Source& source) : job_(job), source_(source) {
    for (size_t i = 0; i < source.text.size(); ++i) {
      if (source.text[i] == '\n') line_ends_.push_back(static_cast<uint32_t>(i));
    }
  }

  Node Convert() {
    const std::string& text = source_.text;
    if (std::cmp_greater(std::ranges::count(text, '<'), authoring::kMaxValues)) {
      Refuse(source_.origin, fmt::format("the file passes the limit of {} values; have Tiled save "
                                         "tiles as CSV or Base64",
                                         authoring::kMaxValues));
    }
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
      const bool cut = text.find('<', result.offset + 1) == kNowhere &&
                       !text.substr(text.rfind('<')).starts_with("</map>");
      Refuse(OriginAt(result.offset),
             fmt::format("this is not valid XML: {}{}", absl::AsciiStrToLower(result.description()),
                         cut ? "; the file may be cut short" : ""));
    }
    const pugi::xml_node root = document.document_element();
    return Element(root, root.name(), 1);
  }

 private:
  Origin OriginAt(ptrdiff_t offset) const {
    const auto passed = std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin();
    return {source_.origin.source, static_cast<uint32_t>(passed) + 1};
  }

  void Put(Node& map, std::string_view key, std::string_view text) {
    job_.CountValue(map.origin);
    // A character reference can name what isn't a character.
    Node value = Node::Word(utf8::replace_invalid(std::string(text)));
    value.origin = map.origin;
    map.Set(key, std::move(value));
  }

  Node Element(pugi::xml_node element, std::string_view type, size_t depth) {
    Node map = Node::Map(OriginAt(element.offset_debug()));
    CheckNesting(map.origin, depth);
    job_.CountValue(map.origin);
    if (!type.empty()) Put(map, "type", type);
    for (const pugi::xml_attribute attribute : element.attributes())
      Put(map, attribute.name(), attribute.value());
    Lists lists;
    AddChildren(element, depth, map, lists);
    for (auto& [key, list] : lists) map.Set(key, std::move(list));
    const std::string_view name = element.name();
    if (name == "chunk") AddTiles(element, map);
    // Text of several lines is the element's content.
    if ((name == "property" || name == "item") && !element.text().empty())
      Put(map, "value", element.child_value());
    return map;
  }

  using Lists = std::map<std::string_view, Node>;

  void AddChildren(pugi::xml_node parent, size_t depth, Node& map, Lists& lists) {
    const std::string_view owner = parent.name();
    for (const pugi::xml_node child : parent.children()) {
      const std::string_view name = child.name();
      const std::string_view list = ListFor(name);
      if (name == "tile" && owner != "tileset") continue;
      if (name == "tileoffset" || name == "grid" || (owner == "tile" && name == "objectgroup") ||
          (owner == "template" && !list.empty())) {
        map.Set(name, Element(child, "", depth + 1));
      } else if (!list.empty()) {
        const std::string_view type = list != "layers" ? "" : name == "layer" ? "tilelayer" : name;
        lists.try_emplace(list, Node::List(map.origin))
            .first->second.Add(Element(child, type, depth + 1));
      } else if (name == "properties" || name == "animation" || name == "data") {
        CheckNesting(map.origin, depth + 1);
        AddChildren(child, depth + 1, map, lists);
        if (name != "data") continue;
        Put(map, "encoding", child.attribute("encoding").value());
        Put(map, "compression", child.attribute("compression").value());
        AddTiles(child, map);
      } else if (name == "image") {
        Put(map, "image", child.attribute("source").value());
        Put(map, "imagewidth", child.attribute("width").value());
        Put(map, "imageheight", child.attribute("height").value());
      } else if (name == "polygon" || name == "polyline") {
        map.Set(name, Points(child));
      } else if (name == "ellipse" || name == "capsule" || name == "point" || name == "text") {
        Put(map, name, "true");
      }
    }
  }

  // The oldest form, with an element for each tile, becomes CSV.
  void AddTiles(pugi::xml_node parent, Node& map) {
    std::string text;
    for (const pugi::xml_node child : parent.children()) {
      if (std::string_view(child.name()) == "tile") {
        text.append(child.attribute("gid").as_string("0")).append(",");
      } else {
        text += child.value();
      }
    }
    Put(map, "data", text);
    map.children.back().origin = OriginAt(parent.offset_debug());
  }

  Node Points(pugi::xml_node element) {
    Node list = Node::List(OriginAt(element.offset_debug()));
    for (const absl::string_view piece :
         absl::StrSplit(element.attribute("points").value(), ' ', absl::SkipEmpty())) {
      const std::string_view pair(piece.data(), piece.size());
      const size_t comma = pair.find(',');
      if (comma == kNowhere || comma == 0 || comma + 1 == pair.size()) {
        Refuse(list.origin, "expected a point such as 16,-8, found " +
                                Quote(utf8::replace_invalid(std::string(pair))));
      }
      Node point = Node::Map(list.origin);
      Put(point, "x", pair.substr(0, comma));
      Put(point, "y", pair.substr(comma + 1));
      list.Add(std::move(point));
    }
    return list;
  }

  Job& job_;
  const Source& source_;
  std::vector<uint32_t> line_ends_;
};

}  // namespace

Node ParseXml(Job& job, const Source& source) { return XmlConverter(job, source).Convert(); }

}  // namespace tickgate::importing::tiled
