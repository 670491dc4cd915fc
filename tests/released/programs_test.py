"""A release's programs build against this build, once it is installed, and play a match.

Those in TypeScript need the WebAssembly build, so client_stub/web/test/browser.test.js runs them.
"""

import json
import os
import pathlib
import re
import unittest
import urllib.request

from releases import ReleaseCase, each_release, read_json
from support import PATIENCE, ROOT


def layout_program(header: str) -> str:
    """Prints the header's constants and where each field lies, and declares its functions again."""
    code = re.sub(r"(?s)/\*.*?\*/", "", header)
    values = re.findall(r"\b(TG_\w+) =", code)
    for body, struct in re.findall(r"typedef struct \w+ {([^}]*)} (\w+);", code):
        for field in re.findall(r"(\w+)[,;]", body):
            values += [f"offsetof({struct}, {field})", f"sizeof((({struct}*)0)->{field})",
                       f"_Generic((({struct}*)0)->{field}, double: 1, default: 0)"]
    return "\n".join([
        "#include <stdio.h>", "#include <tickgate.h>", *re.findall(r"(?m)^TG_API [^;]+;", code),
        "int main(void) {", *(f'printf("{value} %ld\\n", (long){value});' for value in values),
        "}"])


class Programs(ReleaseCase):
    @each_release
    def test_the_c_header_keeps_its_constants_layouts_and_signatures(self, release):
        header = (release / "schemas/tickgate.h").read_text(encoding="utf-8")
        (self.folder / "layout.c").write_text(layout_program(header))
        printed = []
        for folder in (release / "schemas", ROOT / "client_stub/capi"):
            self.run_program("cc", "-std=c11", "-I", folder, "layout.c", "-o", "layout")
            printed.append(self.run_program(self.folder / "layout").splitlines())
        self.assertIn("offsetof(tg_unit, y) 16", printed[0])
        self.assertEqual(*printed)

    def build(self, release: pathlib.Path) -> pathlib.Path:
        # Installing writes the prefix into the build folder, so this is the package's.
        self.run_program("cmake", "--install", os.environ["TICKGATE_BUILD"], "--prefix", "/usr",
                         env={"DESTDIR": str(self.folder)})
        self.run_program("cmake", "-G", "Ninja", "-S", release / "programs", "-B", "built",
                         f"-DCMAKE_PREFIX_PATH={self.folder / 'usr'}")
        self.run_program("cmake", "--build", "built")
        # As one that was built then, and only finds a newer library.
        library = os.environ["TICKGATE_LIBRARY"]
        self.run_program("cc", "-std=c99", "-I", release / "schemas", release / "programs/client.c",
                         library, f"-Wl,-rpath,{os.path.dirname(library)}", "-o", "built/c_old")
        return self.folder / "built"

    def clients(self, release: pathlib.Path, built: pathlib.Path) -> list[list[object]]:
        commands: list[list[object]] = [[built / f"c_{how}"] for how in ("shared", "static", "old")]
        for source in release.glob("programs/*.cs"):
            self.run_program("mcs", "-warnaserror", "-out:built/client.exe", source,
                             *self.folder.glob("usr/share/tickgate/csharp/Runtime/*.cs"))
            library = next(self.folder.glob("usr/lib/**/libtickgate.so"))
            self.environment["LD_LIBRARY_PATH"] = str(library.parent)
            commands.append(["mono", "built/client.exe"])
        return commands

    @each_release
    def test_they_build_and_play_one_match(self, release):
        built = self.build(release)
        commands = self.clients(release, built)
        self.assertIn('"actions.swap"', self.run_program(built / "game", "schema"))

        game = self.start(built / "game", "host", release / "pack.tgp")
        admin = game.stdout.readline().strip() or self.finish(game)
        order = json.dumps({"players": 1 + len(commands), "seconds": 1, "wait_seconds": PATIENCE})
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"http://{admin}/v1/matches", order.encode(), PATIENCE) as answer:
            first, *tokens = json.load(answer)["tokens"]
        replay = max(release.glob("changing_map.tgr"), default=min(release.glob("*.tgr")))
        clients = [self.start(*command, release / "pack.tgp", replay, token)
                   for command, token in zip(commands, tokens)]
        checksum = self.finish(game, text=f"{first}\n")
        frames = read_json(release / "expected.json")[replay.name]["outcome"]["frames"]
        for client in clients:
            self.assertEqual(self.finish(client), f"replay {frames}\n{checksum}")


if __name__ == "__main__":
    unittest.main()
