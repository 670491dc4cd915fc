"""Imported timelines play as in their editors."""

import json
import shutil
import unittest

from support import HERE, Case


class Playback(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(HERE / "fixtures/playback", self.folder, dirs_exist_ok=True)

    def cues(self, name, until):
        timeline, = self.load(name)["timelines"]
        return self.seen("cue", [(0, timeline)], until)

    def test_slate_enters_nothing_on_its_way_back(self):
        self.assertEqual(self.cues("slate_ping_pong.prefab", 3.9), [(0.5, "hit"), (2.5, "hit")])

    def test_slate_runs_its_tracks_from_the_bottom_up(self):
        self.assertEqual(self.cues("slate_order.prefab", 1), [(0.5, "bottom"), (0.5, "top")])

    def test_a_slate_group_is_named_for_its_actor(self):
        timeline = self.load("slate_actor_name.prefab")["timelines"]["Named"]
        self.assertEqual(timeline["groups"][0]["name"], "Knight")

    def test_a_slate_clip_that_works_out_its_length_is_pointed_out(self):
        text = (self.folder / "slate_order.prefab").read_text() + "  useSpeed: 1\n"
        self.load(self.write("path.prefab", text))
        self.assertIn("the length of 'bottom' from its path", self.warnings)

    def test_an_extrapolated_clip_goes_on(self):
        text = (self.folder / "extrapolated.playable").read_text()
        text = text.replace("time: 0.5", "time: 0.25").replace("Duration: 1", "Duration: 0.75")
        for mode, times in {1: [0.25], 2: [0.25, 1, 1.75, 2.5], 3: [0.25, 1.25, 1.75, 2.75],
                            4: [0.25, 1.25, 2.25]}.items():
            name = self.write("changed", text.replace("polationMode: 4", f"polationMode: {mode}"))
            self.assertEqual([at for at, cue in self.cues(name, 4) if cue == "Step"], times)

    def test_a_marker_that_is_listed_as_silent_adds_no_length(self):
        self.assertEqual(self.load("note_marker.playable")["timelines"]["Noted"]["length"], 4)
        self.assertIn("'silent_markers'", self.warnings)
        pack = self.load("note_marker.playable", "--mapping",
                         self.write("mapping", "silent_markers: [Note]"))
        self.assertEqual(pack["timelines"]["Noted"]["length"], 1)

    def test_a_pack_that_points_at_a_file_plays_it_the_same(self):
        for name, until, expected in (
                ("slate_order.prefab", 1, {"names": ["bottom", "top"]}),
                ("slate_ping_pong.prefab", 3.9, {"times": [0.5, 2.5]}),
                ("extrapolated.playable", 2, {"name": "Step", "times": [0.5, 1.5]})):
            timeline, = self.load(name)["timelines"]
            self.tickgate("test", self.write("pack.json", json.dumps({
                "format": 1, "import": name, "units": {"a": {"timeline": timeline}},
                "scenario": {"until": until, "units": {"a": {"type": "a"}},
                             "expect": [{"event": "cue", **expected}]}})))


if __name__ == "__main__":
    unittest.main()
