"""Runs check, run, test and schema as a designer would. TICKGATE names the program."""

import json
import os
import pathlib
import re
import shutil
import subprocess
import tempfile
import unittest

import jsonschema
import yaml

ROOT = pathlib.Path(__file__).resolve().parents[3]
CASES = ROOT / "tests/cases/spine"


def tickgate(*arguments):
    return subprocess.run([os.environ["TICKGATE"], *map(str, arguments)], capture_output=True,
                          encoding="utf-8", timeout=240, check=False)


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def changed(self, case, old, new):
        text = (CASES / case).read_text(encoding="utf-8")
        self.assertIn(old, text)
        return self.write(case, text.replace(old, new))


class Commands(InFolder):
    def trace(self, path, hz):
        result = tickgate("run", path, "--hz", hz, "--json")
        self.assertEqual(result.returncode, 0, result.stderr)
        return [json.loads(line) for line in result.stdout.splitlines()]

    def test_the_moba_has_no_warnings(self):
        self.assertIn("\n0 errors, 0 warnings", tickgate("check", ROOT / "examples/moba").stdout)

    def test_the_mobas_scenarios_pass_with_the_hero_that_its_readme_adds(self):
        moba = shutil.copytree(ROOT / "examples/moba", self.folder / "moba")
        readme = (moba / "README.md").read_text(encoding="utf-8")
        self.write("moba/heroes/bard.yaml", re.search(r"```yaml\n(.*?)```", readme, re.S)[1])
        result = tickgate("test", moba, "--hz", 15)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_a_file_tests_a_pack_that_it_is_no_part_of(self):
        pack = self.write("game/pack.yaml", "format: 1\nunits: {hero: {attributes: {hp: 5}}}\n"
                          "scenario: {until: 1, units: {a: {type: hero}}}").parent
        tickgate("compile", pack, "-o", self.folder / "before.tgp")
        test = ("tests: ..\nunits: {giant: {extends: hero, attributes: {hp: %d}}}\nscenario: "
                "{until: 1, units: {b: {type: giant}}, expect: {unit: b, attributes: {hp: 9}}}")
        good = self.write("game/more/good.yaml", test % 9)
        self.write("game/more/wrong.yaml", test % 8)

        def results(path):
            scenarios = json.loads(tickgate("test", path, "--json").stdout)["scenarios"]
            return [(pathlib.Path(each["path"]).stem, each["result"]) for each in scenarios]

        self.assertEqual(results(pack), [("game", "pass"), ("good", "pass"), ("wrong", "fail")])
        self.assertEqual(results(good.parent), [("good", "pass"), ("wrong", "fail")])
        self.assertEqual(list(self.trace(pack, 30)[-1]["units"]), ["a"])
        self.assertEqual(list(self.trace(good, 30)[-1]["units"]), ["b"])
        self.assertIn("has only tests", tickgate("check", good.parent).stderr)

        self.write("game/more/wrong.yaml", "tests: ..\nscenario: {")
        self.assertEqual(results(pack), [("game", "pass"), ("good", "pass"), ("wrong", "error")])
        tickgate("compile", pack, "-o", self.folder / "after.tgp")
        self.assertEqual((self.folder / "before.tgp").read_bytes(),
                         (self.folder / "after.tgp").read_bytes())
        for target in ("nowhere", "lost.yaml"):
            lost = self.write("lost.yaml", f"tests: {target}\nscenario: {{until: 1}}")
            self.assertIn("'tests' names no pack", tickgate("test", lost).stderr)

    def test_an_input_names_a_spawned_unit_at_any_rate(self):
        pack = """
format: 1
units: {hero: {}, pet: {controls: bark}}
messages:
  call: {do: {play: {clips: {at: 0.2, spawn: pet}}}}
  pat: {aim: unit, do: {cue: wag, on: target}}
  bark: {do: {cue: woof}}
scenario:
  hz: [1, 30, 1000]
  until: 2
  units: {a: {type: hero}}
  inputs:
    - {at: 0.1, unit: a, press: call}
    - {at: %s, unit: a, press: pat, target: "pet#1"}
    - {at: 1.5, unit: a, press: bark, to: "pet#1"}
  expect: {event: cue, unit: "pet#1", names: [wag, woof], times: [0.3, 1.5]}
"""
        result = tickgate("test", self.write("pet.yaml", pack % 0.3))
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        for hz in (1, 1000):
            result = tickgate("test", self.write("pet.yaml", pack % 0.29), "--hz", hz)
            self.assertIn("line 14 names 'pet#1', which hasn't spawned by 0.29 s", result.stderr)

    def test_heroes_may_be_all_the_types_with_a_tag(self):
        def write(heroes):
            return self.write("tagged.yaml", "format: 1\nskills: {hex: {tags: spell}}\n"
                              "units: {b: {tags: hero}, c: {}, a: {tags: hero}}\n"
                              f"match: {{heroes: {heroes}, teams: [{{heroes: {heroes}}}]}}")

        def compiled(heroes):
            output = self.folder / "tagged.tgp"
            self.assertEqual(tickgate("compile", write(heroes), "-o", output).returncode, 0)
            return output.read_bytes()

        self.assertEqual(compiled("[c, types(hero)]"), compiled("[c, a, b]"))
        self.assertNotEqual(compiled("types(hero)"), compiled("[b, a]"))
        self.assertIn("unknown tag 'heor'", tickgate("check", write("types(heor)")).stderr)
        self.assertIn("no unit type has the tag", tickgate("check", write("types(spell)")).stderr)

    def test_run_prints_one_json_object_a_line(self):
        *lines, end = self.trace(CASES / "cast_offset.yaml", 15)
        cue = next(line for line in lines if line["event"] == "cue")
        self.assertEqual((cue["frame"], cue["time"], cue["unit"], cue["name"]),
                         (608, 40.5, "a", "collider"))
        self.assertEqual((end["event"], end["frame"]), ("end", 615))
        self.assertRegex(end["checksum"], "^[0-9a-f]{16}$")
        self.assertEqual(end["units"], {"a": {"attributes": {}, "position": [0, 0], "state": None}})

    def test_run_differs_between_rates_only_in_frames(self):
        arena = ROOT / "examples/arena"
        first, *others = ([{**line, "frame": None} for line in self.trace(arena, hz)]
                          for hz in (7, 30, 1000))
        self.assertIn("damage", [line["event"] for line in first])
        for other in others:
            self.assertEqual(other, first)

    def test_run_ends_with_the_win(self):
        path = self.write("win.yaml", """
            format: 1
            units: {hero: {timeline: {clips: {at: 0.25, win: }}}}
            scenario: {until: 9, units: {a: {type: hero, team: 3}}}""")
        win, end = self.trace(path, 10)[-2:]
        self.assertEqual(win, {"frame": 3, "time": 0.25, "event": "win", "unit": "a", "amount": 3})
        self.assertEqual((end["frame"], end["time"]), (3, 0.25))
        self.assertRegex(tickgate("run", path).stdout, r"a +win +team 3\n")

    def test_run_says_what_blocked_a_message_and_where(self):
        path = CASES / "gate_forbids.yaml"
        drop = next(line for line in self.trace(path, 30) if line.get("reason") == "state")
        self.assertEqual((drop["name"], drop["by"], drop["file"]),
                         ("look_up", "walking", str(path)))
        self.assertIn("forbid:", path.read_text().splitlines()[drop["line"] - 1])
        self.assertIn(f"look_up: drop (state), blocked by walking at {path}:{drop['line']}",
                      tickgate("run", path).stdout)

    def test_a_missed_expectation_exits_with_1(self):
        path = self.changed("cast_offset.yaml", "20: [610]", "20: [611]")
        result = tickgate("test", path)
        self.assertEqual(result.returncode, 1)
        self.assertIn(f"{path}:15:7: error: at 20 Hz: expected frames [611], found [610]",
                      result.stdout)
        self.assertEqual(tickgate("test", path, "--hz", "15,30").returncode, 0)
        report = json.loads(tickgate("test", path, CASES / "tree.yaml", "--json").stdout)
        self.assertEqual((report["passed"], report["failed"]), (1, 1))

    def test_bad_input_exits_with_2(self):
        typo = self.changed("tree.yaml", "selector", "selecter")
        no_scenario = self.write("empty.yaml", "format: 1")
        for arguments in (["run", typo], ["test", typo], ["run", no_scenario],
                          ["test", no_scenario],
                          ["check", self.folder / "absent"], ["test", self.folder / "absent"],
                          ["run", CASES / "tree.yaml", "--hz", 0], ["check", typo, "--hz", "15,x"]):
            result = tickgate(*arguments)
            self.assertEqual(result.returncode, 2, arguments)
            self.assertIn("error: ", result.stderr)

    def test_check_reports_errors_and_exits_with_1(self):
        path = self.changed("tree.yaml", "selector", "selecter")
        result = tickgate("check", path)
        self.assertEqual(result.returncode, 1)
        self.assertEqual(result.stderr, f"{path}:13:9: error: unknown key 'selecter' in a tree "
                                        "node; did you mean 'selector'?\n")

    def test_check_shows_frames_and_lateness(self):
        arguments = ["check", CASES / "cast_offset.yaml", "--hz", "15,20"]
        self.assertRegex(tickgate(*arguments).stdout,
                         r"fireball +collider +0\.5 +8 \+33\.3ms +10\n")
        self.assertEqual(json.loads(tickgate(*arguments, "--json").stdout)["clips"][0]["rates"],
                         [{"hz": 15, "enter": 8, "exit": 8, "late_ms": 33.333},
                          {"hz": 20, "enter": 10, "exit": 10, "late_ms": 0}])

    def test_a_limit_that_definitions_pass_together_is_shown_at_one_of_them(self):
        heap = "messages: {go: {do: {walk_to: [1, 1]}}}\nunits: {u: {speed: 1}}\nwalls:\n"
        heap += "".join(f"  - {{from: [0, 0], to: [{n / 100}, 9]}}\n" for n in range(1100))
        windows = "timelines: {t: {length: 1}}\nmachines:\n  a: {start: s, states: {s: {}}}\n"
        windows += "  b:\n    start: s0\n    any:\n" + "    - {to: s0, window: [0, 1]}\n" * 1001
        windows += "    states:\n" + "".join(f"      s{n}: {{timeline: t}}\n" for n in range(1000))
        for text, message in ((heap, ":5: error: too many walls cross or overlap near ["),
                              (windows, ":5:3: error: the pack's states with a timeline pass")):
            self.assertIn(message, tickgate("check", self.write("p", "format: 1\n" + text)).stderr)

    def test_tables_line_up_under_chinese_names(self):
        pack = self.write("pack.yaml", "{format: 1, timelines: {火球: {clips: [{at: 0, cue: é}]}}}")
        self.assertEqual(tickgate("check", pack, "--hz", 30).stdout.splitlines()[:2],
                         ["timeline  clip  at  for  30 Hz", "火球      é     0        0"])

    def test_one_file_brings_its_tables(self):
        pack = self.write("pack/a.yaml", """
            format: 1
            tables: {heroes: ../数据/heroes.txt}
            units: {knight: {attributes: heroes.knight}}
            scenario: {until: 0, units: {a: {type: knight}}}""")
        self.write("数据/heroes.txt", "").write_text("\thp\r\nknight\t7,5\r\n", encoding="utf-16")
        self.assertEqual(self.trace(pack, 30)[-1]["units"]["a"]["attributes"], {"hp": 7.5})

    def test_a_pack_in_utf_16_is_the_same_pack(self):
        text = """
            format: 1
            tables: {heroes: heroes.csv}
            units: {法师: {attributes: heroes.mage}}
            scenario: {until: 0, units: {a: {type: 法师}}}"""
        self.write("heroes.csv", "name,hp\nmage,7")
        pack = self.write("a.yaml", text)
        trace = self.trace(pack, 30)
        for encoding in ("utf-16-le", "utf-16-be"):
            pack.write_text("\ufeff" + text, encoding=encoding)
            self.assertEqual(self.trace(pack, 30), trace)

    def test_a_pack_is_refused_while_a_save_of_any_of_its_files_is_unfinished(self):
        pack = self.write("game/pack/a.yaml", "format: 1\ntables: {t: ../t.csv}")
        self.write("game/t.csv", "name,hp\nmage,7")
        for folder, name, refused in (("game/pack", "a.yaml", True), ("game", "t.csv", True),
                                      (".", "game/pack/a.yaml", True), ("game", "b.yaml", False)):
            names = self.write(f"{folder}/.tickgate-save/names", f"other.yaml\n{name}\n")
            for path in (pack, pack.parent):
                result = tickgate("check", path)
                self.assertEqual(result.returncode != 0, refused, (folder, name, path))
                self.assertEqual("a save here is unfinished" in result.stderr, refused)
            shutil.rmtree(names.parent)

    def test_a_further_scenario_that_names_no_pack_is_told_to(self):
        scenario = "scenario: {until: 0, units: {a: {type: mage}}}"
        self.write("a.yaml", "format: 1\nunits: {mage: }\n" + scenario)
        self.write("more/b.yaml", "tests: ..\n" + scenario)
        self.write("more/c.yaml", scenario)
        result = tickgate("test", self.folder)
        self.assertIn("as in 'tests: ..'", result.stdout + result.stderr)
        self.assertNotIn("needs 'format: 1'", result.stdout + result.stderr)

    def test_a_folder_is_one_pack_unless_it_has_several_scenarios(self):
        self.write("技能/英雄/甲.YAML", "format: 1\nunits: {法师: }")
        self.write("技能/试.yml", "scenario: {until: 1, units: {a: {type: 法师}}}")
        self.write("技能/.backup/old.yaml", "[")
        self.write("技能/notes.txt", "[")
        self.write("技能/pack.schema.json", "[")
        shutil.copy(CASES / "tree.yaml", self.folder)
        report = json.loads(tickgate("test", f"{self.folder}/", "--json").stdout)
        self.assertEqual([(row["path"], row["result"]) for row in report["scenarios"]],
                         [(f"{self.folder}/tree.yaml", "pass"), (f"{self.folder}/技能", "pass")])


class Loader(yaml.SafeLoader):
    """YAML 1.2, as editors read it: `on` is a word."""

    def construct_boolean(self, node):
        return {"true": True, "false": False}.get(node.value.lower(), node.value)


Loader.add_constructor("tag:yaml.org,2002:bool", Loader.construct_boolean)


class Schema(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.schema = json.loads(tickgate("schema").stdout)
        cls.validator = jsonschema.Draft7Validator(cls.schema)

    def test_is_a_schema(self):
        self.validator.check_schema(self.schema)
        for name in re.findall(r'"#/definitions/([^"]+)"', json.dumps(self.schema)):
            self.assertIn(name, self.schema["definitions"])

    def test_accepts_every_pack_in_the_repository(self):
        folders = [CASES, ROOT / "examples", ROOT / "tests/sim/authoring/packs",
                   ROOT / "tests/sim/authoring/reuse"]
        paths = [path for folder in folders for path in folder.rglob("*.yaml")]
        self.assertGreater(len(paths), 10)
        for path in paths:
            if "extension" not in path.relative_to(ROOT).parts and not path.match("*.map.yaml"):
                with self.subTest(path=path):
                    self.validator.validate(yaml.load(path.read_text(encoding="utf-8"), Loader))

    def test_refuses_mistakes(self):
        for text in ("unit: {}", "timelines: {a: {mode: twice}}", "timelines: {a: {length: -1}}",
                     "messages: {a: {do: [{cu: x}]}}", "messages: {a: {do: {hitbox: {circel: 1}}}}",
                     "skills: {a: {tree: [{selector: [{wait: {til: 1}}]}]}}", "machines: {a: {}}"):
            self.assertFalse(self.validator.is_valid(yaml.load(text, Loader)), text)


class Manual(InFolder):
    def test_every_yaml_block_is_a_pack_that_passes(self):
        for page in ("tutorial.md", "reference.md", "authoring.md", "space.md", "bots.md"):
            text = (ROOT / "docs" / page).read_text(encoding="utf-8")
            blocks = list(re.finditer(r"^```yaml\n(.*?)^```", text, re.S | re.M))
            self.assertTrue(blocks, page)
            for name, table in re.findall(r"`(\w+\.csv)`:\n\n```csv\n(.*?)^```", text, re.S | re.M):
                self.write(name, table)
            for block in blocks:
                # Padded, so that an error's line is the page's.
                pack = "\n" * text.count("\n", 0, block.start(1)) + block[1]
                if not re.search("^format:", pack, re.M):
                    pack += "format: 1\n"
                command = "test" if re.search("^scenario:", pack, re.M) else "check"
                result = tickgate(command, self.write(page, pack))
                with self.subTest(page=page):
                    self.assertEqual(result.returncode, 0, result.stdout + result.stderr)


if __name__ == "__main__":
    unittest.main()
