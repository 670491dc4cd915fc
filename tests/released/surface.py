"""Reads the schemas and the lists of names off this build."""

import json
import os
import pathlib
import re
from typing import Any, Iterator

from releases import ReleaseCase
from support import ROOT, SPEC, Server

# Maps whose keys come from the pack or the match.
NAMED = (".attributes", ".checksums", ".stats", ".deferred", ".dropped", "run .units")


def flatbuffers_schemas() -> dict[str, pathlib.Path]:
    return {path.name: path for top in ("proto", "server") for path in (ROOT / top).rglob("*.fbs")}


def without_prose(node: Any) -> Any:
    if isinstance(node, dict):
        return {key: without_prose(value) for key, value in node.items()
                if key not in ("description", "summary", "examples") or isinstance(value, dict)}
    return [*map(without_prose, node)] if isinstance(node, list) else node


def json_schemas(case: ReleaseCase) -> dict[str, Any]:
    return {"pack.schema.json": without_prose(json.loads(case.tickgate("schema"))),
            "openapi.json": without_prose({key: SPEC[key] for key in ("paths", "components")})}


def symbols(case: ReleaseCase, _: pathlib.Path) -> Iterator[str]:
    library = os.environ["TICKGATE_LIBRARY"]
    yield from re.findall(r"SONAME +(\S+)", case.run_program("objdump", "-p", library))
    yield from re.findall(r" T (\w+)", case.run_program("nm", "-D", "--defined-only", library))


def flags(case: ReleaseCase, _: pathlib.Path) -> Iterator[str]:
    """From the completions, which say whether a flag takes a value, and the manual's defaults."""
    for line in case.tickgate("--describe", "fish").splitlines():
        if found := re.search(r"_use_subcommand -f -a (\S+)", line):
            yield found[1]
        elif found := re.search(r"_from (\S+)' -l (\S+)( -[rx])?", line):
            yield f"{found[1]} --{found[2]}" + (" VALUE" if found[3] else "")
    manual = re.sub(r"\\f[BIR]|\\&|\\", "", case.tickgate("--describe", "man"))
    for command, text in re.findall(r"(?s)\.SS tickgate (\w+)(.*?)(?=\n\.S)", manual):
        for flag, default in re.findall(r"\.TP\n(--\S+).*\n.*The default is (.*)\.", text):
            yield f"{command} {flag} defaults to {default}"


def metrics(case: ReleaseCase, _: pathlib.Path) -> Iterator[str]:
    text = Server(case, "--data", "measured").call("GET", "/metrics").decode()
    yield from re.findall(r"(?m)^# TYPE (.*)", text)
    for name, labels in re.findall(r"(?m)^(\w+){(.*)}", text):
        yield name + "{" + re.sub(r'="[^"]*"', "", labels) + "}"


def functions(_: ReleaseCase, __: pathlib.Path) -> Iterator[str]:
    """Another test holds the reference to the registry."""
    page = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    table = page[page.index("\n| Function |"):].split("\n\n")[0]
    for cell in re.findall(r"(?m)^\| (.*?) \|", table):
        yield from re.findall(r"`(\w+)[(`]", cell)


def paths(node: Any, path: str) -> Iterator[str]:
    if isinstance(node, list):
        for item in node:
            yield from paths(item, f"{path}[]")
    elif isinstance(node, dict) and not path.endswith(NAMED):
        for key, value in node.items():
            yield from paths(value, f"{path}.{key}")
    else:
        yield path


def outputs(case: ReleaseCase, release: pathlib.Path) -> Iterator[str]:
    """The keys that commands print with --json."""
    pack, replay = release / "pack", min(release.glob("*.tgr"))
    for name, arguments in {"check": [pack], "test": [pack], "diff": [replay, replay],
                            "replay": [replay], "replay --frame 1": [replay],
                            "simulate": ["--pack", pack, "--matches", 2, "--seconds", 2],
                            "demo": ["--players", 2, "--seconds", 0.1]}.items():
        yield from paths(case.ask(*name.split(), *arguments), f"{name} ")
    for line in map(json.loads, case.tickgate("run", pack, "--json").splitlines()):
        yield from (f"{path} in {line['event']}" for path in paths(line, "run "))


def lists(case: ReleaseCase, release: pathlib.Path) -> dict[str, list[str]]:
    return {f"{read.__name__}.txt": sorted(set(read(case, release)))
            for read in (symbols, flags, metrics, functions, outputs)}
