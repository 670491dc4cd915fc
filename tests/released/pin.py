"""Records a release in the folder named for its version: cmake --build build -t pin_release

pack/, edges/ and programs/ are written by hand, starting from the last release's. The rest is made
here.
"""

import contextlib
import json
import pathlib
import shutil
import signal
import socket
import sys
import threading
from typing import Any

import keys
import link
import surface
from backend_test import webhook_flags
from releases import HERE, ReleaseCase, feed, releases
from support import ROOT, Server, eventually, free_ports

WRITTEN = ("pack", "edges", "programs")
# The first is long enough to hold a snapshot for seeking, and has the seats to end in a win.
REPLAYS = {"lossy_15hz.tgr": ["--players", 6, "--hz", 15, "--seconds", 40, "--loss-percent", 10,
                              "--delay-ms", 40, "--jitter-ms", 40],
           "busy_128hz.tgr": ["--players", 4, "--hz", 128, "--seconds", 2, "--busy"]}
EDGE = ["--players", 4, "--seconds", 4]
# The last seat is the server's bot's.
LABELS = {"external_id": "lobby-1", "name": "Final", "data": {"season": [4, None]},
          "attributes": {"mana": 90},
          "seats": [{"id": "u-1", "name": "Zoë", "data": "first", "attributes": {"armor": 3},
                     "loadout": {"item": {"skill": "boots", "level": 2}}}, {}, {}, {"bot": True}]}


def write_json(path: pathlib.Path, value: dict[str, Any], depth: int = 2) -> None:
    """What lies deeper than `depth` stays on one line."""
    def text(node: Any, level: int) -> str:
        if level == depth or not isinstance(node, dict) or not node:
            return json.dumps(node)
        return "{\n" + ",\n".join(f"{' ' * (level + 1)}{json.dumps(key)}: {text(item, level + 1)}"
                                  for key, item in node.items()) + "}"
    path.write_text(text(value, 0) + "\n", encoding="utf-8")


def relay(tap: socket.socket, server: str, packets: list[bytes]) -> None:
    """Carries one client's packets both ways, and keeps them."""
    host, port = server.split(":")
    far = near = (host, int(port))
    with contextlib.suppress(OSError):
        while True:
            packet, sender = tap.recvfrom(2048)
            packets.append(packet)
            near = near if sender == far else sender
            tap.sendto(packet, near if sender == far else far)


def handshake(case: ReleaseCase, release: pathlib.Path, token: str,
              packets: list[bytes]) -> dict[str, Any]:
    wire = link.Link(case, release, token)
    first = {packet[0]: packet for packet in reversed(packets)}
    hello = wire.decode("Hello", wire.open(first[link.HELLO]))
    answers = [wire.decode("Answer", wire.open(packet))
               for packet in packets if packet[0] == link.ANSWER]
    wire.accept(hello, next(answer["verdict"] for answer in answers
                            if answer["verdict_type"] == "Acceptance"))
    return {"token": token,
            "packets": [packet.hex() for packet in
                        packets[:packets.index(first[link.TO_CLIENT]) + 1]],
            "client_packet": wire.open(first[link.TO_SERVER]).hex(),
            "welcome": {key: value for key, value in wire.welcome(first[link.TO_CLIENT]).items()
                        if key != "next_input"}}


def record_journal(case: ReleaseCase, release: pathlib.Path) -> dict[str, Any]:
    """Kills a server a little after its first checkpoint. Seat 0's packets are captured."""
    pack = ["--pack", "pack"]
    server = Server(case, *pack)
    match = server.create(**LABELS, hz=20, seed=1, wait_seconds=2, abandon_seconds=600)
    tokens = match["tokens"][:2]  # The third seat is left to its stand-in.
    tap = case.enterContext(socket.socket(type=socket.SOCK_DGRAM))
    tap.bind(("127.0.0.1", 0))
    packets: list[bytes] = []
    threading.Thread(target=relay, args=(tap, server.listen, packets), daemon=True).start()
    case.play(tokens[:1], *pack, "--via", f"127.0.0.1:{tap.getsockname()[1]}")
    case.play(tokens[1:], *pack)
    eventually(lambda: list(server.data.glob("resume/*.checkpoint")), "a checkpoint")
    server.call("POST", f"/v1/matches/{match['id']}/messages", {"message": "relax", "seat": 2}, 202)
    server.await_frame(match["id"], server.match(match["id"])["frame"] + 10)
    frame = server.match(match["id"])["frame"]
    fingerprint = server.call("GET", "/v1/pack")["pack"]
    server.process.send_signal(signal.SIGKILL)
    server.process.wait()

    journal = shutil.copytree(server.data, release / "journal") / f"{match['id']}.tgr"
    write_json(release / "handshake.json", handshake(case, release, tokens[0], packets))
    return {"pack": fingerprint, "tokens": tokens, "world": case.world(journal, frame),
            "result": {**{key: LABELS[key] for key in ("external_id", "name", "data")},
                       "seats": [{key: seat[key] for key in ("id", "name", "data", "bot")
                                  if key in seat} for seat in LABELS["seats"]]}}


def record_data(case: ReleaseCase, release: pathlib.Path) -> None:
    """Ends a match on a server whose webhook never answers."""
    server = Server(case, "--pack", "pack", "--data", "ended",
                    *webhook_flags(case, f"http://127.0.0.1:{free_ports(1)[0]}/"))
    match = server.create(**LABELS, seconds=1, wait_seconds=0)["id"]
    eventually(lambda: "ended" in (event["type"] for event in feed(server)), "the match's end")
    write_json(release / "served.json", {"result": server.match(match), "events": feed(server)})
    server.stop()
    shutil.copytree(case.folder / "ended", release / "data")


def record_replay(case: ReleaseCase, release: pathlib.Path, name: str,
                  flags: list[object]) -> dict[str, Any]:
    case.ask("demo", "--data", name, *flags)
    replay = shutil.copy(*(case.folder / name).glob("*.tgr"), release / name)
    outcome = case.outcome(replay)
    return {"outcome": outcome, "world": case.world(replay, outcome["frames"] - 5),
            "events": case.count_events(replay)}


def pin(case: ReleaseCase, release: pathlib.Path) -> None:
    for path in release.iterdir():
        if path.name not in WRITTEN:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    schemas = surface.json_schemas(case)
    if lacking := keys.unused(release / "pack", schemas["pack.schema.json"],
                              list(surface.functions(case, release))):
        sys.exit(f"{release / 'pack'} must use these too: {', '.join(lacking)}")

    (release / "schemas").mkdir()
    for path in [*surface.flatbuffers_schemas().values(), ROOT / "client_stub/capi/tickgate.h"]:
        shutil.copy(path, release / "schemas")
    for name, schema in schemas.items():
        write_json(release / "schemas" / name, schema, depth=3 if name == "openapi.json" else 2)
    shutil.copytree(release / "pack", case.folder / "pack")
    case.tickgate("compile", "pack", "-o", release / "pack.tgp")
    replays = {name: ["--pack", "pack", *flags] for name, flags in REPLAYS.items()}
    replays |= {f"{edge.stem}.tgr": ["--pack", edge, *EDGE]
                for edge in sorted(release.glob("edges/*.yaml"))}
    expected = {"journal": record_journal(case, release),
                **{name: record_replay(case, release, name, replays[name]) for name in replays}}
    record_data(case, release)
    (release / "part.json").write_text(case.tickgate(
        "simulate", "--pack", "pack", "--matches", 4, "--seconds", 5, "--part", "1/2", "--json"))
    for name, lines in surface.lists(case, release).items():
        (release / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    write_json(release / "expected.json", expected)


def main(version: str) -> None:
    release = HERE / version
    if (release / "expected.json").exists():
        sys.exit(f"{version} is pinned. Raise the project's version or, if it was never released, "
                 f"delete {release / 'expected.json'}")
    if not release.exists():
        last = releases()[-1]
        for name in WRITTEN:
            shutil.copytree(last / name, release / name)
    case = ReleaseCase()
    case.setUp()
    try:
        pin(case, release)
    finally:
        case.doCleanups()


if __name__ == "__main__":
    main(*sys.argv[1:])
