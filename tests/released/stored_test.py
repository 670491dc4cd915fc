"""What a release wrote still opens, whole, and what a later one may write is refused by name."""

import ctypes
import json
import os
import pathlib
import re
import shutil
import socket
import struct
import unittest
from typing import Callable

import link
from backend_test import Receiver, webhook_flags
from conform import lost
from releases import HERE, ReleaseCase, each_release, feed, read_json
from support import PATIENCE, Server, eventually
from surface import flatbuffers_schemas

PROTOCOL, LATER = 2, 99
PREAMBLE_BYTES, RECORD_HEADER_BYTES = 16, 24


class Resuming(ReleaseCase):
    def dial(self, server: Server) -> socket.socket:
        host, port = server.listen.split(":")
        client = self.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        client.settimeout(PATIENCE)
        client.connect((host, int(port)))
        return client

    def greet(self, client: socket.socket, wire: link.Link, hello: bytes, verdict: str) -> dict:
        client.send(hello)
        answer = wire.decode("Answer", wire.open(client.recv(2048)))
        self.assertEqual(answer["verdict_type"], verdict, answer)
        return answer["verdict"]


class Files(Resuming):
    @each_release
    def test_the_pack_meets_its_expectations_and_compiles_alike(self, release):
        scenarios = sum("\nscenario:" in f"\n{path.read_text(encoding='utf-8')}"
                        for path in release.glob("pack/*.yaml"))
        self.assertEqual(self.ask("test", release / "pack")["passed"], scenarios)
        fingerprint = read_json(release / "expected.json")["journal"]["pack"]
        self.tickgate("compile", release / "pack", "-o", "again.tgp")
        for pack in (release / "pack", release / "pack.tgp", self.folder / "again.tgp"):
            server = Server(self, "--pack", pack, "--data", f"{pack.name}.data")
            self.assertEqual(server.call("GET", "/v1/pack")["pack"], fingerprint)

    @each_release
    def test_replays_verify_and_seek(self, release):
        replays = read_json(release / "expected.json")
        del replays["journal"]
        self.assertEqual(sorted(replays), sorted(path.name for path in release.glob("*.tgr")))
        for name, was in replays.items():
            now = {"outcome": self.outcome(release / name),
                   "world": self.world(release / name, was["world"]["frame"]),
                   "events": self.count_events(release / name)}
            self.assertEqual(lost(was, now, name), [])
            self.assertTrue(now["outcome"]["verified"])

    def test_one_of_them_runs_out_of_work(self):
        self.assertGreater(self.count_events(HERE / "2.0.0/out_of_work.tgr")["cutoff"], 0)

    def test_results_and_the_feed_are_served_and_the_webhook_gets_what_it_is_owed(self):
        folders = sorted(HERE.glob("*/data"))
        self.assertTrue(folders)
        for folder in folders:
            was, receiver = read_json(folder.parent / "served.json"), Receiver(self)
            data = shutil.copytree(folder, self.folder / folder.parent.name)
            server = Server(self, "--data", data, *webhook_flags(self, receiver.url))
            match = was["result"]["id"]
            self.assertEqual(lost(was, {"result": server.match(match), "events": feed(server)}), [])
            self.verify(server, match)
            eventually(lambda: len(receiver.requests) == len(was["events"]), "the webhook")
            self.assertEqual(lost(was["events"], [event for _, event, _ in receiver.requests]), [])

    def test_a_part_of_a_simulation_gives_its_report(self):
        parts = sorted(HERE.glob("*/part.json"))
        self.assertTrue(parts)
        for part in parts:
            was, now = read_json(part), self.ask("report", part)
            for key in ("matches", "heroes", "skills"):
                self.assertEqual(lost(was[key], now[key]), [])

    def test_each_rule_that_changed_has_a_replay_which_still_verifies(self):
        replays = sorted(HERE.glob("rules/*.tgr"))
        self.assertTrue(replays)
        for replay in replays:
            was = read_json(replay.with_suffix(".json"))
            now = {"outcome": self.outcome(replay),
                   "world": self.world(replay, was["world"]["frame"])}
            self.assertEqual(lost(was, now, replay.name), [])
            self.assertTrue(now["outcome"]["verified"])

    def test_a_replay_of_rules_1_gives_its_events_and_no_other_rate(self):
        replay = HERE / "rules/1_out_of_work.tgr"
        events = map(json.loads, self.tickgate("replay", replay, "--events", "--json").splitlines())
        self.assertEqual([event["time"] for event in events if event.get("name") == "work"],
                         [1.22, 1.93])
        self.assertRegex(self.tickgate("replay", replay, "--hz", 60, status=2),
                         "1_out_of_work.tgr.*version 1 of the rules.* 20 Hz")

    def resume(self, release: pathlib.Path, match: str) -> None:
        was = read_json(release / "expected.json")["journal"]
        server = Server(self)
        self.assertGreaterEqual(server.match(match)["frame"], was["world"]["frame"])
        bots = self.play(was["tokens"], "--via", server.listen)
        eventually(lambda: server.match(match)["connected"] == len(was["tokens"]), "the players")
        server.await_frame(match, server.match(match)["frame"] + 10)
        server.call("DELETE", f"/v1/matches/{match}")
        played = json.loads(self.finish(bots))
        self.assertEqual((played["finished"], played["desyncs"]), (len(was["tokens"]), 0))
        self.assertEqual(self.verify(server, match), played["checksums"][match])
        now = self.world(self.folder / "downloaded.tgr", was["world"]["frame"])
        self.assertEqual(lost(was["world"], now), [])
        self.assertEqual(lost(was.get("result", {}), server.match(match)), [])

    @each_release
    def test_the_journal_resumes_and_its_tokens_work(self, release):
        self.resume(release, self.copy_journal(release).stem)

    @each_release
    def test_so_it_does_when_its_checkpoint_cannot_be_read(self, release):
        journal = self.copy_journal(release)
        checkpoint, = journal.parent.glob("resume/*.checkpoint")
        checkpoint.write_bytes(b"another layout")
        self.resume(release, journal.stem)

    @each_release
    def test_the_captured_client_is_welcomed_only_with_the_present_protocol(self, release):
        was = read_json(release / "handshake.json")
        self.copy_journal(release)
        client, wire = self.dial(Server(self)), link.Link(self, release, was["token"])
        hello = bytes.fromhex(was["packets"][0])
        if wire.decode("Hello", wire.open(hello))["protocol"] != PROTOCOL:
            self.assertEqual(self.greet(client, wire, hello, "Denial"),
                             {"reason": "ProtocolMismatch", "version": PROTOCOL})
            hello = wire.change_hello(hello, protocol=PROTOCOL)
        cookie = self.greet(client, wire, hello, "Challenge")["cookie"]
        acceptance = self.greet(client, wire, wire.change_hello(hello, cookie=cookie), "Acceptance")
        wire.accept(wire.decode("Hello", wire.open(hello)), acceptance)
        header = bytes([link.TO_SERVER]) + wire.connection + bytes(2)
        client.send(wire.seal(header, bytes.fromhex(was["client_packet"])))
        self.assertEqual(lost(was["welcome"], wire.welcome(client.recv(2048))), [])


def rewrite(path: pathlib.Path, start: int, change: Callable[[bytearray], None]) -> None:
    """Changes the payload of the record at `start`, mends its hash, and drops what follows."""
    file = path.read_bytes()
    size, = struct.unpack_from("<I", file, start + 16)
    payload = bytearray(file[start + RECORD_HEADER_BYTES:][:size + -size % 8])
    change(payload)
    record = file[start + 8:start + RECORD_HEADER_BYTES] + payload
    xxh3 = ctypes.CDLL("libxxhash.so").XXH3_64bits_withSeed
    xxh3.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint64]
    xxh3.restype = ctypes.c_uint64
    path.write_bytes(file[:start] + struct.pack("<Q", xxh3(record, len(record), start)) + record)


def later_format(journal: pathlib.Path) -> None:
    file = journal.read_bytes()
    journal.write_bytes(file[:8] + struct.pack("<I", LATER) + file[12:])


def later_rules(journal: pathlib.Path) -> None:
    def set_first_field(header: bytearray) -> None:
        table, = struct.unpack_from("<I", header)
        vtable = table - struct.unpack_from("<i", header, table)[0]
        field, = struct.unpack_from("<H", header, vtable + 4)
        struct.pack_into("<I", header, table + field, LATER)
    rewrite(journal, PREAMBLE_BYTES, set_first_field)


def later_seats(journal: pathlib.Path) -> None:
    rewrite(journal.parent / f"resume/{journal.stem}.seats", 0,
            lambda seats: struct.pack_into("B", seats, 0, LATER))


class Newer(Resuming):
    @each_release
    def test_a_pack(self, release):
        pack = self.folder / "later.yaml"
        pack.write_text(f"format: {LATER}\nweather: {{rain: true}}\n")
        errors = self.tickgate("check", pack, status=1)
        self.assertRegex(errors, f"later.yaml:1:9: error: .*format.*newest.*{LATER}")
        self.assertNotIn("weather", errors)

    @each_release
    def test_a_compiled_pack(self, release):
        schema = flatbuffers_schemas()["pack.fbs"].read_text()
        (self.folder / "later.fbs").write_text(
            re.sub(r"(table Pack {[^}]*)", r"\1 weather:int;", schema))
        flatc = [os.environ["FLATC"], "--strict-json", "later.fbs"]
        self.run_program(*flatc, "--json", "--raw-binary", "--", release / "pack.tgp")
        (self.folder / "later.json").write_text(
            json.dumps({**read_json(self.folder / "pack.json"), "weather": 1}))
        self.run_program(*flatc, "--binary", "later.json")
        pinned = (release / "pack.tgp").read_bytes()
        (self.folder / "ninth.tgp").write_bytes(pinned[:7] + b"9" + pinned[8:])
        for name, named in (("later.tgp", "newer version"), ("ninth.tgp", "version 9")):
            self.assertRegex(self.tickgate("demo", "--pack", name, status=2), f"{name}:.*{named}")

    @each_release
    def test_a_replay(self, release):
        for source, change, name in [(min(release.glob("*.tgr")), later_format, "format"),
                                     (min(release.glob("journal/*.tgr")), later_rules, "rules")]:
            change(pathlib.Path(shutil.copy(source, self.folder / "later.tgr")))
            errors = self.tickgate("replay", "later.tgr", status=1)
            self.assertRegex(errors, f"later.tgr.*{name}.* version {LATER}")

    @each_release
    def test_a_journal_whose_files_are_then_left_alone(self, release):
        for change in (later_format, later_rules, later_seats):
            journal = self.copy_journal(release)
            change(journal)
            files = {path: path.read_bytes() for path in journal.parent.rglob(f"{journal.stem}.*")}
            server = Server(self, "--keep-megabytes", 0.001)
            self.assertRegex(server.log_file.read_text(), f"{journal.stem}.*version {LATER}")
            self.assertEqual(server.call("GET", "/v1/matches")["matches"], [])
            server.stop()
            self.assertEqual({path: path.read_bytes() for path in files}, files)
            shutil.rmtree(server.data)

    @each_release
    def test_a_client(self, release):
        was = read_json(release / "handshake.json")
        self.copy_journal(release)
        client, wire = self.dial(Server(self)), link.Link(self, release, was["token"])
        hello = wire.change_hello(bytes.fromhex(was["packets"][0]), protocol=LATER)
        self.assertEqual(self.greet(client, wire, hello, "Denial")["reason"], "ProtocolMismatch")


if __name__ == "__main__":
    unittest.main()
