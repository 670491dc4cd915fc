// Tells Tiled's kinds of file apart.
#include "tools/import/syntax/syntax.h"
#include "tools/import/tiled/tiled.h"
#include "tools/import/tiled/xml.h"

namespace tickgate::importing::tiled {

Node Parse(Job& job, const Source& source) {
  const bool is_xml = source.text[source.text.find_first_not_of(" \t\r\n")] == '<';
  return is_xml ? ParseXml(job, source) : ParseJson(job, source);
}

// JSON has had a `type` only since Tiled 1.0.
FileKind KindOf(const Node& root) {
  const std::string& type = root["type"].text;
  if (type == "map" || (root.Has("tilewidth") && root.Has("layers"))) return FileKind::kMap;
  if (type == "tileset" || root.Has("tilewidth")) return FileKind::kTileset;
  if (type == "template") return FileKind::kTemplate;
  if (type == "world") return FileKind::kWorld;
  const bool is_project =
      type == "objecttypes" || root.Has("propertyTypes") || root.Has("objectTypesFile");
  return is_project ? FileKind::kProject : FileKind::kOther;
}

}  // namespace tickgate::importing::tiled
