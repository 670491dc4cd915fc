"""Finds the releases' folders, and gives the tests and pin.py their common steps."""

import collections
import json
import pathlib
import shutil
from typing import Any, Callable

from support import Case, Server

HERE = pathlib.Path(__file__).resolve().parent


def releases() -> list[pathlib.Path]:
    """The oldest first."""
    return sorted(HERE.glob("[0-9]*/"), key=lambda path: [*map(int, path.name.split("."))])


def read_json(path: pathlib.Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def feed(server: Server) -> list[dict[str, Any]]:
    return server.call("GET", "/v1/events")["events"]


def each_release(test: Callable[..., None]) -> Callable[..., None]:
    """Runs `test(self, release)` for every release, each in an empty folder."""
    def run(self: "ReleaseCase") -> None:
        self.assertTrue(releases())
        top = self.folder
        for release in releases():
            self.folder = top / release.name
            self.folder.mkdir()
            with self.subTest(release=release.name):
                test(self, release)
    return run


class ReleaseCase(Case):
    maxDiff = None

    def ask(self, *arguments: object) -> Any:
        return json.loads(self.tickgate(*arguments, "--json"))

    def copy_journal(self, release: pathlib.Path) -> pathlib.Path:
        """Into the folder where a Server looks. Gives the journal's file."""
        data = shutil.copytree(release / "journal", self.folder / "tickgate-data")
        journal, = data.glob("*.tgr")
        return journal

    def count_events(self, replay: pathlib.Path) -> dict[str, int]:
        lines = self.tickgate("replay", replay, "--events", "--json").splitlines()
        return collections.Counter(json.loads(line)["event"] for line in lines)

    def outcome(self, replay: pathlib.Path) -> dict[str, Any]:
        """The checksum is left out, since it follows the world's layout."""
        verdict = self.ask("replay", replay)
        del verdict["checksum"]
        return verdict

    def world(self, replay: pathlib.Path, frame: int) -> dict[str, Any]:
        world = self.ask("replay", replay, "--frame", frame)
        del world["checksum"]
        return world
