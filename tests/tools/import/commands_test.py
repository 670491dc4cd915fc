"""Imports the fixtures as a designer would, and plays what comes out."""

import json
import shutil
import unittest

from support import HERE, Case, clips_of

SLASH = "Assets/Slash.playable"
HERO = "Assets/Hero.controller"
RITUAL = "Assets/Ritual.prefab"
EVERY_KIND = (SLASH, HERO, RITUAL, "ogre_fsm.json", "ogre_skeleton.json", "wisp.json")


class WithFixtures(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(HERE / "fixtures", self.folder, dirs_exist_ok=True)

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def change(self, name, old, new):
        self.assertIn(old, self.read(name))
        return self.write(name, self.read(name).replace(old, new))

    def assert_warns(self, *fragments):
        for fragment in fragments:
            self.assertIn(fragment, self.warnings)

    def refused(self, *arguments):
        result = self.tickgate("import", *arguments, status=2)
        self.assertEqual(result.stdout, "")
        return result.stderr


class Formats(WithFixtures):
    def test_a_timeline_keeps_its_live_tracks_with_short_times(self):
        self.assertEqual(self.load(SLASH)["timelines"], {"Slash": {
            "length": 1.2,
            "groups": [
                {"name": "Body", "tracks": [{"name": "动画 🔥", "clips": [
                    {"at": 0.1, "for": "1/3", "cue": "Swing: it's long"},
                    {"at": 0.15, "cue": "Strike"}]}]},
                {"name": "Body/Logic", "tracks": [{"name": "Loops", "clips": [
                    {"at": 0.5, "for": 0.5, "cue": "spin"}]}]}],
            "tracks": [{"name": "Markers", "clips": [
                {"at": 0.35, "cue": "Hit"}, {"at": 1.2, "cue": "Footstep"}]}]}})
        self.assert_warns(f"{SLASH}:40:1: warning: the track 'Old trail' is muted",
                          "'HitMarker' has no mapping", "'Shape', 'Size', 'Effect' and 'After'")

    def test_a_fixed_duration_cuts_what_passes_it(self):
        pack = self.load(self.change(SLASH, "m_DurationMode: 0", "m_DurationMode: 1"))
        timeline = pack["timelines"]["Slash"]
        self.assertEqual(timeline["length"], 0.75)
        self.assertIn({"at": 0.5, "for": 0.25, "cue": "spin"}, clips_of(timeline))
        self.assert_warns("'spin' runs past the end", "'Footstep' comes after the end")

    def test_recorded_curves_count_toward_the_length_unless_there_are_none(self):
        clip = self.read("Assets/Clips/Swing.anim").partition("7400000\n")[2].replace("0.8", "5")
        self.change(SLASH, "--- !u!114 &40", f"--- !u!74 &35\n{clip}--- !u!114 &40")
        self.change(SLASH, "m_Name: Markers", "m_Name: Markers\n  m_Curves: {fileID: 35}")
        self.assertEqual(self.load(SLASH)["timelines"]["Slash"]["length"], 5)
        self.assert_warns("the curves recorded on the track 'Markers' are left out")
        self.change(SLASH, clip, "AnimationClip:\n  m_FloatCurves: []\n  m_Events: []\n"
                    "  m_HasMotionFloatCurves: 0\n  m_AnimationClipSettings: {m_StopTime: 5}\n")
        self.assertEqual(self.load(SLASH)["timelines"]["Slash"]["length"], 1.2)

    def test_a_file_outside_its_project_goes_by_guids_until_that_is_named(self):
        inside = self.load(SLASH)
        away = self.write("away/any.name", self.read(SLASH))
        self.assertEqual([clip["cue"] for clip in clips_of(self.load(away)["timelines"]["Slash"])],
                         ["Swing: it's long", "spin", "Hit", "Signal Emitter"])
        self.assert_warns("map the guid 'aa000000000000000000000000000002'")
        self.assertEqual(self.load(away, "--project", "."), inside)

    def test_a_controller_walks_as_unity_does(self):
        self.assertEqual(list(self.load(HERO, "--mapping", "slash.map.yaml")["machines"]),
                         ["Hero/Base", "Hero/Face"])
        inputs = [(0.5, "Attack"), (0.6, "Move Speed", 1),  # Out of the sub-machine to Run.
                  (1, "Attack"), (1, "Armed", True), (1.1, "Armed", False),  # The trigger waits.
                  (2, "Move Speed", 0),  # Run ends only with a pass, its second.
                  (4, "Hit"), (4.5, "Hit")]
        self.assertEqual(self.seen("state", inputs, 7, "Hero/Base"), [
            (0, "Idle"), (0.5, "Swing"), (0.8, "Run"), (2.467, "Idle"), (2.467, "Combat/Idle"),
            (3.067, "Idle"), (4, "Hurt"), (4.5, "Hurt"), (6, "Idle")])
        self.assert_warns("the length of the state 'Hurt' is missing", "since it is muted",
                          "no condition and no exit time", "transitions into 'Run' blend")
        self.assertNotIn("frames a second", self.warnings)

    def test_a_model_gives_frames_and_events(self):
        self.assertEqual(self.load(HERO)["timelines"]["Hero/Base/Run"],
                         {"length": "2/3", "mode": "loop", "clips": [{"at": "1/3", "cue": "Step"}]})
        self.assert_warns("if its model has 30 frames a second")

    def test_a_controller_from_unity_5_is_the_same(self):
        pack = self.load(HERO)
        self.change(HERO, "  - first: {fileID: 2}\n    second:\n    - {fileID: 32}",
                    "    data:\n      first: {fileID: 2}\n      second:\n      - {fileID: 32}")
        self.change(HERO, "m_HasExitTime: 0", "m_HasExitTime: 0\n  m_TransitionOffset: NaN")
        self.assertEqual(self.load(HERO), pack)

    def test_solo_hides_the_other_transitions(self):
        pack = self.load(self.change(HERO, "m_TransitionDuration: 0.25", "m_Solo: 1"))
        self.assertEqual(pack["machines"]["Hero/Base"]["states"]["Idle"]["transitions"],
                         [{"to": "Run", "if": 'self."Move Speed" > 0.1'}])

    def test_a_state_that_keeps_restarting_is_pointed_out(self):
        self.load(HERO)
        self.assertNotIn("restarts", self.warnings)
        self.change(HERO, "m_DstState: {fileID: 12}\n  m_Tr", "m_IsExit: 1\n  m_Tr")
        self.load(self.change(HERO, "m_ConditionEvent: Hit", "m_ConditionEvent: Armed"))
        self.assert_warns("from 'Idle' to Exit restarts 'Idle'",
                          "from Any State to 'Hurt' restarts 'Hurt'")

    def test_thousands_of_transitions_at_one_place_are_within_the_limits(self):
        def way(to, value):
            return {"nextState": to, "condition": [{"id": "n", "type": 2, "value": value}]}
        count = 3000
        states = [{"state": "hub", "transition": [way(f"s{n}", n + 1) for n in range(count)]}]
        states += [{"state": f"s{n}", "transition": [way("hub", 0)]} for n in range(count)]
        self.write("alone/fsm.json", json.dumps(states))
        pack = json.loads(self.tickgate("import", "alone/fsm.json", "--json").stdout)
        self.assertEqual(len(pack["machines"]["fsm"]["states"]), count + 1)
        self.change(HERO, "  - {fileID: 21}\n", "  - {fileID: 21}\n" * 20_000)
        pack = json.loads(self.tickgate("import", HERO, "--json").stdout)
        self.assertEqual(len(pack["machines"]["Hero/Base"]["any"]), 20_000)

    def test_an_exit_time_that_falls_on_a_frame_is_not_late(self):
        self.change(HERO, "m_ExitTime: 1.5", "m_ExitTime: 0.8863636")
        self.load(HERO, "--mapping", self.write("map.yaml", "animations: {Hurt: 2.2}"))
        self.assertEqual([line["frame"] for line in self.play([(0, "Hit")], 3, hz=20)
                          if line["event"] == "state" and line["unit"] == "a"][-1], 39)

    def test_a_cutscene_repeats_its_section_on_every_play(self):
        timeline = self.load(RITUAL)["timelines"]["Ritual"]
        self.assertEqual((timeline["update"], timeline["groups"][-1]["sections"]),
                         ("unscaled", {"Chant": 1, "Finish": 2}))
        self.assertEqual(self.seen("cue", [(0, "Ritual"), (6, "Ritual")], 12), [
            (start + at, name) for start in (0, 6)
            for at, name in ((1.25, "Word"), (2.25, "Word"), (3.25, "Word"), (4.5, "Amen"))])
        self.assertIn("{stop: {timeline: Ritual, mode: hold}}", self.text)
        self.assert_warns("the track 'Drafts' is inactive", "'fadeDuration' is taken as the length")

    def test_an_fsm_keeps_its_order_its_reentry_and_its_dropped_triggers(self):
        self.load("ogre_fsm.json")
        inputs = [(0.5, "attack"), (1, "attack"),  # The second is dropped.
                  (2, "hit"), (2.5, "hit"),  # Any state re-enters.
                  (4, "attack"), (4.1, "speed", 2), (4.2, "hit"), (5, "speed", 0)]
        self.assertEqual(self.seen("state", inputs, 6), [
            (0, "idle"), (0.5, "smash"), (1.25, "idle"), (2, "hurt"), (2.5, "hurt"), (3.5, "idle"),
            (4, "smash"), (4.2, "walk"), (5, "idle")])
        self.assertEqual(self.seen("cue", [(0, "attack")], 1), [(0.333, "hit")])
        self.assert_warns("'idle' is left for 'walk' at once", "'flinch' is missing",
                          "it has no condition")
        self.assertNotIn("scales it", self.warnings)  # That is another armature's.

    def test_an_fsm_warns_only_where_stored_parameters_can_show(self):
        def way(to, *values):
            return {"nextState": to, "condition": [{"id": "on", "type": 1, "logic": 0, "value": x}
                                                   for x in values]}
        states = [{"state": "a", "default": True, "transition": [way("b", 1)]},
                  {"state": "b", "transition": [way("a", 0)]}]
        self.load(self.write("alone/fsm.json", json.dumps(states)))
        self.assertNotIn("runtime", self.warnings)
        self.assert_warns("put its skeleton.json beside this file")
        states.append({"state": "anyState", "transition": [way("a", 1, 1)]})
        self.load(self.write("alone/fsm.json", json.dumps({"state": states})))
        self.assert_warns("'a' is left for 'b' at once", "needs all its conditions",
                          "doesn't restart that state")

    def test_an_fsm_says_when_a_skeleton_may_be_another_armatures(self):
        self.load("ogre_fsm.json")
        self.assertNotIn("armature", self.warnings)
        self.change("ogre_fsm.json", '"ogre": [', '"troll": [')
        self.load(self.write("troll_fsm.json", self.read("ogre_fsm.json")))
        self.assert_warns("come from 'ogre_skeleton', though it has no armature 'troll'")
        self.write("imp_skeleton.json", self.read("ogre_skeleton.json"))
        self.assertEqual(self.load("troll_fsm.json")["timelines"]["troll/smash"], {"length": 1})
        self.assert_warns("so none is used")

    def test_json_is_the_same_pack(self):
        digits = "clips: {Hit: {move: {by: [-0.5, 123456789012.345678]}}, spin: {cue: '1'}}"
        for name in EVERY_KIND:
            arguments = (name, "--mapping", self.write("map.yaml", digits))
            pack = self.load(*arguments)
            result = self.tickgate("import", *arguments, "--json")
            self.assertEqual(result.stderr, self.warnings)
            exact = result.stdout.replace('"123456789012.345678"', "123456789012.345678")
            self.assertEqual(json.loads(exact), pack)
            self.assertEqual(exact != result.stdout, name == SLASH)
            self.tickgate("check", self.write("pack.json", result.stdout))
        self.assertIn("can't read", self.refused("absent", "--json"))

    def test_dragonbones(self):
        timelines = self.load("ogre_skeleton.json")["timelines"]
        self.assertEqual({name: (one["length"], one.get("mode"), one.get("passes"),
                                 [(clip["at"], clip["cue"]) for clip in clips_of(one)])
                          for name, one in timelines.items()}, {
            "club/smash": ("9/35", "loop", 3, [("1/35", "glow")]),
            "ogre/stand": (0.5, "loop", None, []),
            "ogre/walk": ("2/3", "loop", None, [("1/3", "step"), ("2/3", "step")]),
            "ogre/smash": (0.75, None, None, [("1/3", "hit")])})
        self.assert_warns("scales it to 18/35 s", "'late' comes after the end")

    def test_spine(self):
        mapping = "{clips: {zap: {cue: zap$int}}, animations: {melt: {loop: true}}}"
        pack = self.load("wisp.json", "--name", "w", "--mapping", self.write("map.yaml", mapping))
        self.assertEqual(pack["timelines"], {
            "w/cast": {"length": "4/3", "clips": [
                {"at": 0, "cue": "zap5"}, {"at": "2/3", "cue": "zap9"}, {"at": 0.71, "cue": "no"}]},
            "w/melt": {"length": "31/15", "mode": "loop"}})
        self.assertEqual(self.warnings, "")

    def test_any_name_stays_a_name(self):
        names = ["null", "a: b", "#c", "'\"", "1e3", "[x]", "<<", "- y", "\\", "*z", " ", "a\nb",
                 "é" * 2000, "all", "\u2028"]
        states = [{"state": name, "transition": [{"nextState": "null", "condition": [
            {"id": name, "type": kind} for kind in (2, 3)]}]} for name in names]
        pack = self.load(self.write("fsm.json", json.dumps(states)))
        self.assertEqual(list(pack["machines"]["fsm"]["states"]),
                         names[:10] + ["state", "a b", "é" * 150] + names[13:])

    def test_a_bom_a_comment_and_line_endings_change_nothing(self):
        packs = [self.load(name) for name in EVERY_KIND]
        self.write("wisp.json", "// Exported\n" + self.read("wisp.json"))
        for path in self.folder.rglob("*.*"):
            ending = b"\r" if path.name == "Hero.controller" else b"\r\n"
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", ending))
        self.assertEqual([self.load(name) for name in EVERY_KIND], packs)

    def test_utf_16_changes_nothing(self):
        arguments = [(name,) for name in EVERY_KIND] + [(SLASH, "--mapping", "slash.map.yaml")]
        packs = [self.load(*one) for one in arguments]
        for path in self.folder.rglob("*.*"):
            if path.suffix != ".meta":
                path.write_text(path.read_text(encoding="utf-8-sig"), encoding="utf-16")
        self.assertEqual([self.load(*one) for one in arguments], packs)


class Mappings(WithFixtures):
    def mapped(self, rules, name=SLASH):
        pack = self.load(name, "--mapping", self.write("map.yaml", f"clips: {rules}"))
        return clips_of(next(iter(pack["timelines"].values())))

    def test_a_marker_hits_and_a_clip_loops_at_every_rate(self):
        self.load(SLASH, "--mapping", "slash.map.yaml")
        for hz, hit, footstep in ((15, 6, 30), (30, 11, 60), (90, 32, 180)):
            self.assertEqual([(line["frame"], line.get("amount", line["name"]))
                              for line in self.play([(0, "Slash")], 3, hz)
                              if line["event"] == "damage" or line["event"] == "cue"][1:],
                             [(hit, 24), (footstep, "Footstep")])

    def test_placeholders_reach_every_kind_of_field(self):
        self.assertIn({"at": 0.5, "for": 0.5, "cue": "WhileHeld attack $3x Loops"},
                      self.mapped("{spin: {cue: $class $rule.button $$$(Skip)x $track}}"))
        self.assertIn({"at": 1.1, "cue": "Signal Emitter"},
                      self.mapped("{Hit: {at: $After.m_Time - 100ms, cue: $After}}"))
        self.assertIn({"at": 1.25, "for": 0.5, "cue": "om64"},
                      self.mapped("{Word: {cue: $Text$Notes.1}}", RITUAL))

    def test_a_name_goes_before_a_class_unless_where_turns_it_away(self):
        for shape, cue in ((1, "name"), (2, "class")):
            self.assertIn({"at": 0.35, "cue": cue}, self.mapped(
                f"{{HitMarker: {{cue: class}}, Hit: {{where: {{Shape: {shape}}}, cue: name}}}}"))

    def test_a_key_that_differs_only_by_case_and_spaces_is_pointed_out(self):
        self.assertIn({"at": 1.2, "cue": "Footstep"}, self.mapped("{foot step: []}"))
        self.assert_warns("map.yaml:1:1: warning: 'foot step' doesn't map 'Footstep'")

    def test_each_clip_jumps_to_its_own_mark(self):
        clips = self.mapped("{zap: [{mark: m}, {at: $start + 0.1, jump: m}]}", "wisp.json")
        self.assertEqual([clip["jump"] for clip in clips if "jump" in clip], ["m", "m 2"])
        self.assertIn("marks: {m: 0, m 2: 2/3}", self.text)

    def test_the_starter_changes_nothing_and_lists_fields_and_lengths(self):
        starters = ""
        for name in EVERY_KIND:
            starter = self.tickgate("import", name, "--starter-mapping").stdout
            self.write("starter", starter)
            self.assertEqual(self.load(name), self.load(name, "--mapping", "starter"))
            self.assertNotIn("has no mapping", self.warnings)
            starters += starter
        for line in ("  #   $Effect.Power: 12\n", "  HitMarker: {cue: $name}\n", "  Hurt: {length"):
            self.assertIn(line, starters)

    def test_mistakes_are_shown_at_their_line(self):
        for text, message in (
                ("\nclip: {}", "unknown key 'clip' in a mapping; did you mean 'clips'?"),
                ("clips:\n  Hit: {cue: $Powr}", "'Hit' has no field 'Powr'; did you mean 'Power'?"),
                ("clips:\n  Hit: {cue: $Effect}", "'Effect' is not one value"),
                ("clips:\n  Hit: {at: $start - 1, cue: x}", "'0.35 - 1' comes to -0.65 s"),
                ("clips:\n  Hit: hitbox", "expected a clip"),
                ("animations:\n  Jog: 0,5", "'0,5' has a decimal comma")):
            self.assertIn("map.yaml:2:1: error: " + message,
                          self.refused(SLASH, "--mapping", self.write("map.yaml", text)))

    def test_a_pack_that_needs_other_files_is_printed_but_fails_unless_bare(self):
        arguments = ("import", SLASH, "--mapping", self.write("m", "clips:\n  Hit: {apply: burn}"))
        result = self.tickgate(*arguments, status=1)
        self.assertIn("m:2:1: error: unknown status 'burn'", result.stderr)
        self.assertIn("apply: burn", result.stdout)
        self.assertNotIn("units", self.tickgate(*arguments, "--bare").stdout)


class Packs(WithFixtures):
    PACK = """format: 1
import:
  - {file: Assets\\Slash.playable, mapping: slash.map.yaml}
  - ogre_fsm.json
units: {ogre: {machine: ogre, attributes: {hp: 100}}}
damage: {default: {attribute: hp}}
messages: {slash: {do: {play: Slash}}}
scenario:
  hz: [15, 30, 90]
  until: 3
  units: {a: {type: ogre}, b: {type: ogre, at: [2, 0]}}
  inputs: [{at: 0, unit: a, press: slash}]
  expect: [{event: damage, times: [0.35], total: 24}]
"""

    def setUp(self):
        super().setUp()
        self.write("pack.yaml", self.PACK)

    def test_saving_in_the_editor_changes_the_pack(self):
        self.tickgate("test", self.folder / "pack.yaml")
        warnings = self.tickgate("check", "pack.yaml").stderr
        self.assertIn(f"{SLASH}:40:1: warning: the track 'Old trail' is muted", warnings)
        self.assertNotIn("nothing uses", warnings)
        self.change(SLASH, "m_Time: 0.3499999940395355", "m_Time: 0.2")
        self.tickgate("test", "pack.yaml", status=1)
        self.assertRegex(self.tickgate("run", "pack.yaml", "--hz", 30).stdout, r"\n +6 .* damage")

    def test_a_server_plays_it(self):
        result = self.tickgate("demo", "--pack", "pack.yaml", "--players", 2, "--seconds", 0.5)
        self.assertIn("verified", result.stdout)

    def test_a_folder_may_hold_the_imported_files(self):
        (self.folder / "wisp.json").unlink()
        shutil.rmtree(self.folder / "tiled")
        self.tickgate("check", ".")
        self.write("second.yaml", self.PACK)
        self.assertTrue(self.tickgate("test", ".").stdout.endswith("2 passed, 0 failed\n"))

    def test_errors_point_at_their_source(self):
        for name, old, new, message in (
                ("slash.map.yaml", "box:", "bax:", "map.yaml:4:1: error: unknown key 'hitbax'"),
                ("pack.yaml", "- ogre_fsm.json", "- gone.json", "gone.json:1:1: error: can't read"),
                ("pack.yaml", "mapping:", "map:", "pack.yaml:3:35: error: unknown key 'map'"),
                ("pack.yaml", "damage: {", "timelines: {Slash: {}}\ndamage: {",
                 f"{SLASH}:112:1: error: 'Slash' is already defined at pack.yaml:6:13"),
                ("pack.yaml", "format: 1", "", "needs 'format: 1'")):
            original = self.read(name)
            self.change(name, old, new)
            self.assertIn(message, self.tickgate("check", "pack.yaml", status=1).stderr)
            self.write(name, original)


class BadFiles(WithFixtures):
    def test_each_is_refused_by_its_cause(self):
        unity = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!"
        for content, cause in (
                (b"\0\0\x10\x20\0\0\0\x11" + bytes(range(256)), "Force Text"),
                (b"DBDT\0\0\0\2", "DragonBones' binary format"),
                ("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", "Git LFS"),
                (self.read(SLASH).encode("utf-16")[:-1], "damaged UTF-16"),
                (self.read(HERO).replace("\n  m_Name: Run", "\n<<<<<<< HEAD"), "merge conflict"),
                ("", "empty"),
                ("hello: world\n", "unknown format"),
                ('{"armature": [{"名字名字名字名字": NaN}]}', '字": NaN}]}\': syntax error'),
                ('{"state": [\n  {},\n]}', "JSON at '{\"state\": [ {}, ]}': syntax error"),
                ('{"hello": 1}', "unknown format"),
                ('{"SubTexture": []}', "texture atlas"),
                ("<dragonBones/>", "XML"),
                (unity + "221 &1\nAnimatorOverrideController:\n  m_Name: a\n", "an override"),
                (unity + "21 &1\nMaterial:\n  m_Name: a\n", "another kind of asset"),
                (self.read(SLASH).replace("m_Time: 1.2", "m_Time: 1,2"),
                 "bad:102:1: error: expected a number for 'm_Time', found '1,2'"),
                ("[" * 100_000, "100 levels"),
                (unity + "1 &1\nA:\n  b: " + "{a: " * 100_000 + "\n", "100 levels"),
                (" " * (32 << 20) + "{}", "32 MiB")):
            self.assertIn(cause, self.refused(self.write("bad", content)))

    def test_a_file_that_is_cut_short_is_refused(self):
        for name in EVERY_KIND:
            text = self.read(name)
            for percent in range(10, 100, 9):
                self.write("cut", text[:len(text) * percent // 100])
                self.assertIn("cut short", self.refused("cut"), (name, percent))

    def test_a_file_that_is_cut_between_lines_is_refused(self):
        track = "--- !u!114 &11400001\nMonoBehaviour:\n  m_ObjectHideFlags: 1\n  m_Name: Last\n"
        track += "  m_AnimClip: {fileID: 0}\n  m_Locked: 0\n  m_Clips:\n  - m_Start: 0\n"
        self.write(SLASH, self.read(SLASH) + track)
        self.assertIn("cut short", self.refused(SLASH))
        self.load(self.write(SLASH, self.read(SLASH) + "    m_DisplayName: whole\n"))
        self.assertNotIn("cut short", self.warnings)

    def test_a_deleted_object_is_only_a_warning(self):
        self.load(self.change(SLASH, "- {fileID: 42}", "- {fileID: 35}"))
        self.assert_warns("a marker with the id 35 is not in the file")

    def test_a_blend_tree_that_doubles_at_each_level_is_refused(self):
        trees = "".join(f"--- !u!206 &{n}\nBlendTree:\n  m_Childs:\n"
                        + f"  - m_Motion: {{fileID: {n + 1}}}\n" * 2 for n in range(100, 160))
        self.change(HERO, "--- !u!91", trees + "--- !u!91")
        self.change(HERO, "m_Motion: {fileID: 0}", "m_Motion: {fileID: 100}")
        self.assertIn("passes the limit", self.refused(HERO))


if __name__ == "__main__":
    unittest.main()
