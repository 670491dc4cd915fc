// Rewrites a pack without `extends`, constants and conditions with arguments, so that the compiler
// knows nothing of them. It follows the grammar's types, to know what each place wants, and passes
// on whatever it doesn't understand for the compiler to report.
#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

#include "sim/authoring/reuse/bases.h"
#include "sim/authoring/reuse/layers.h"
#include "sim/authoring/reuse/splice.h"

namespace tickgate::authoring {

// While mentions are noted, abstract definitions are kept, since a part that every heir replaces
// has names too. This follows their names, so that nothing can refer to them.
inline constexpr const char* kAbstractMark = "\n";

class Expander {
 public:
  // `top` is the merged top level of the files, with the tables among its constants.
  Expander(const Yaml& top, Documents& documents, Reader& reader);

  // Null after a mistake that would make the compiler report much that is right.
  const Yaml* Expand();
  std::vector<std::string_view> ConstantNames() const { return constants_.AllNames(); }
  // While mentions are noted: the bodies of the conditions with arguments that nothing calls.
  std::vector<const Yaml*> UncalledBodies() const;
  // Only of what is written in the first `files`.
  void ReportUnused(size_t files, Report& warnings) const;

 private:
  // expander.cc
  void CheckNames();
  const Yaml* ExpandSection(const Yaml& section, const Form& form);
  const Yaml* ExpandDefinition(const Layers& layers, const Form& form, const Yaml* name);
  bool OpenScope(Layers& layers, const Yaml* name);
  Bases& BasesOf(const Form& form);

  // walk.cc
  const Yaml* Walk(Layers layers, std::string_view type, bool adds = false);
  Written Resolve(const Written& written, std::string_view type);
  const Yaml* WalkList(const Layers& layers, std::string_view item_type, bool adds);
  std::vector<LayeredField> FieldsOf(const Layers& maps);
  const Yaml* WalkNames(const Layers& layers, std::string_view value_type);
  const Yaml* WalkMeta(Layers layers);
  const Yaml* WalkRecord(const Layers& layers, const Form& form);
  const Yaml* WalkAction(const Written& written, const ActionDef& spec);
  const Yaml* WalkBound(const Written& written);
  const Yaml* WalkName(const Written& written);
  const Yaml* WalkLiteral(const Written& written, bool strict);
  const Yaml* WalkExpression(const Written& written, bool is_duration);
  const Yaml* NewQuantity(const Quantity& quantity, Place place, bool exact);
  // Starts a copy of a list or a map, which Close ends. Null if that is nested too deep.
  Yaml* Open(const Yaml& like, Yaml::Shape shape);
  const Yaml* Close(const Yaml* copy);

  const Yaml& top_;
  Workspace work_;
  Constants constants_;
  Arithmetic arithmetic_{work_, constants_};
  Macros macros_;
  Splicer splicer_{work_, constants_, arithmetic_, macros_};
  const Yaml* conditions_ = nullptr;  // The plain ones.
  std::map<std::string_view, const Form*> forms_;
  std::map<const Form*, Bases> bases_;
  Removed removed_;
  std::map<const Macro*, const Yaml*> bodies_;

  std::vector<const Yaml*> open_;          // The lists and maps that are being copied.
  std::set<std::string_view> attributes_;  // Of the unit in hand.
  bool in_expectation_ = false;
  bool lacks_constants_ = false;
};

}  // namespace tickgate::authoring
