"""No two types have one name: the linker would silently give both the same inline functions."""

import collections
import pathlib
import re
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
FOLDERS = ("sim", "proto", "server", "client_stub", "tools")
# The format indents nothing for a namespace, and names each one's end.
LINE = re.compile(r"^(?:namespace (?P<opens>[\w:]*) ?{|(?P<closes>}  // namespace)|"
                  r"(?:struct|class|enum(?: class)?) (?P<type>\w+)(?: final)?(?: :[^;{]*)? {)",
                  re.M)


def types_in(code):
    """Those that other files could name."""
    spaces = []
    for line in LINE.finditer(code):
        if line["opens"] is not None:
            spaces.append(line["opens"])
        elif line["closes"]:
            spaces.pop()
        elif "" not in spaces:
            yield "::".join([*spaces, line["type"]])


class Types(unittest.TestCase):
    def test_each_is_defined_once(self):
        places = collections.defaultdict(list)
        for folder in FOLDERS:
            for path in [*(ROOT / folder).rglob("*.h"), *(ROOT / folder).rglob("*.cc")]:
                for name in types_in(path.read_text(encoding="utf-8")):
                    places[name].append(str(path.relative_to(ROOT)))
        self.assertIn("tickgate::Simulation", places)
        self.assertEqual({name: paths for name, paths in places.items() if len(paths) > 1}, {})

    def test_private_nested_and_declared_ones_are_passed_over(self):
        code = ("namespace a::b {\nnamespace {\nstruct Own {};\n}  // namespace\nclass Later;\n"
                "class One final : public Base {\n  struct Inner {};\n};\n}  // namespace a::b\n"
                "enum class Two : int { kA };\n")
        self.assertEqual(list(types_in(code)), ["a::b::One", "Two"])


if __name__ == "__main__":
    unittest.main()
