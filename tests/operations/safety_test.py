"""Under default settings nothing is lost, nobody else gets in, and trouble shows."""

import json
import os
import shutil
import socket
import stat
import struct
import sys
import unittest

from support import KEY, ROOT, Case, Server, eventually, has_ipv6

LOOPBACK = ("--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0")
CROWD = ROOT / "tests/operations/crowd.yaml"
OWNER, STRANGER = 61001, 61002
# Sends standard input, and prints the answer unless it is told to leave at once.
CALLER = """import socket, sys
with socket.create_connection((sys.argv[1], int(sys.argv[2]))) as peer:
    peer.sendall(sys.stdin.buffer.read())
    if sys.argv[3] == "stay":
        peer.shutdown(socket.SHUT_WR)
        print(peer.makefile().readline())
"""


def as_user(user):
    return ["setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups"]


class Data(Case):
    def kill(self, server):
        server.process.kill()
        server.process.wait()

    def test_every_result_that_was_served_outlives_a_kill(self):
        server = Server(self)
        matches = [server.create(players=2, wait_seconds=0)["id"] for _ in range(20)]
        results = [server.call("DELETE", f"/v1/matches/{match}") for match in matches]
        self.kill(server)
        server.start()
        self.assertEqual([server.match(match) for match in matches], results)

    def test_a_missing_or_damaged_result_is_made_again_from_its_ending_or_replay(self):
        server = Server(self)
        match = server.create(players=2, seconds=1)
        self.finish(self.play(match["tokens"], "--busy", "--delay-ms", 30, "--jitter-ms", 30))
        result = server.match(match["id"])
        self.assertGreater(result["seats"][0]["inputs_applied"], 0)
        file = server.data / f"results/{match['id']}.json"
        whole = file.read_bytes()
        file.unlink()
        self.assertEqual(server.match(match["id"]), result)
        self.assertEqual(file.read_bytes(), whole)

        eventually(lambda: not list((server.data / "resume").iterdir()), "the replay")
        server.stop()
        shutil.rmtree(server.data / "events")
        server.start()
        for seat in result["seats"]:
            seat.update(round_trip_ms=0, loss=0, inputs_refused=0)
        for damaged in (None, b"", bytes(len(whole)), whole[:100], whole + bytes(9), b"{}"):
            with self.subTest(damaged):
                file.unlink() if damaged is None else file.write_bytes(damaged)
                self.assertEqual(server.match(match["id"]), result)
                self.assertEqual(json.loads(file.read_bytes()), result)

        file.unlink()
        replay = server.data / f"{match['id']}.tgr"
        server.stop()
        replay.write_bytes(replay.read_bytes()[:-8])
        server.start()
        server.call("GET", f"/v1/matches/{match['id']}", status=404)
        server.logged("its replay gives none")

    def test_resuming_where_no_token_leads_is_warned_of(self):
        server = Server(self)
        match = server.create(players=2, wait_seconds=3600)["id"]
        server.stop()
        server.start()
        server.stop()
        self.assertNotIn("warning", [entry["level"] for entry in server.log()])
        with socket.socket(type=socket.SOCK_DGRAM) as squatter:
            squatter.bind(("127.0.0.1", int(server.listen.split(":")[1])))
            moved = Server(self)
        warning, = moved.logged("may not find it")
        self.assertEqual((warning["level"], warning["match"]), ("warning", match))
        self.assertIn(server.listen, warning["message"])


class Limits(Case):
    def test_they_show_in_the_log_the_metrics_the_result_and_the_replay(self):
        server = Server(self, "--pack", CROWD)
        match = server.create(players=2, hz=10, wait_seconds=0)["id"]
        server.await_frame(match, 15)
        hit = server.call("POST", f"/v1/matches/{match}/pause")["limits_hit"]
        self.assertGreater(hit["full"], 2)
        self.assertEqual(server.metrics()["limits_hit_total"], hit["full"])
        warning, = server.logged("hit a limit")
        self.assertEqual(warning["match"], match)
        self.assertIn("full 'units'", warning["message"])

        server.stop()
        server.start()
        self.assertEqual(server.call("DELETE", f"/v1/matches/{match}")["limits_hit"], hit)
        replay = server.data / f"{match}.tgr"
        self.assertEqual(json.loads(self.tickgate("replay", "--json", replay))["limits_hit"], hit)
        self.assertIn(f"{hit['full']} full", self.tickgate("replay", replay))

    def test_the_demo_counts_them(self):
        demo = ("demo", "--pack", CROWD, "--players", 2, "--seconds", 1.1)
        self.assertEqual(json.loads(self.tickgate(*demo, "--json"))["limits_hit"],
                         {"full": 6, "cutoff": 0})
        self.assertIn("6 full, 0 cutoff", self.tickgate(*demo))


class Privacy(Case):
    def test_only_the_owner_can_read_what_is_stored(self):
        server = Server(self, command=["sh", "-c", 'umask 0; exec "$0" serve "$@"',
                                       os.environ["TICKGATE"]])
        server.end(server.create()["id"])
        server.create()
        server.stop()
        paths = [server.data, *server.data.rglob("*")]
        self.assertEqual({path.suffix for path in paths},
                         {"", ".tgr", ".json", ".seats", ".events"})
        self.assertEqual({stat.S_IMODE(path.stat().st_mode) for path in paths}, {0o600, 0o700})

    def test_an_empty_path_and_a_load_in_percent_are_refused(self):
        for flag, value in (("--admin-key-file", ""), ("--pack", ""), ("--data", ""),
                            ("--max-load", 80), ("--max-load", "nan")):
            with self.subTest(flag):
                self.assertIn(flag, self.tickgate("serve", *LOOPBACK, flag, value, status=2))
                (self.folder / "settings.yaml").write_text(f"{flag[2:]}: '{value}'")
                self.assertIn("settings.yaml:1", self.tickgate(
                    "serve", *LOOPBACK, "--config", "settings.yaml", status=2))
        self.assertIn("--pack", self.tickgate("demo", "--pack", "", status=2))

    def test_a_compiled_pack_names_its_files_from_its_own_folder(self):
        pack = self.arena()
        (pack / "a").mkdir()
        (pack / "match.yaml").rename(pack / "a/match.yaml")
        self.tickgate("compile", pack, "-o", "absolute.tgp")
        self.tickgate("compile", ".", "-o", "../relative.tgp", cwd=pack)
        compiled = (self.folder / "absolute.tgp").read_bytes()
        self.assertEqual(compiled, (self.folder / "relative.tgp").read_bytes())
        self.assertIn(struct.pack("<I", 12) + b"a/match.yaml", compiled)

        server = Server(self, "--pack", pack)
        match = server.create()["id"]
        self.assertNotIn(bytes(self.folder), (server.data / f"{match}.tgr").read_bytes())


@unittest.skipUnless(os.geteuid() == 0, "acting as other users takes root")
class Users(Case):
    def setUp(self):
        super().setUp()
        # The build may lie where other users can't reach.
        self.program = [*as_user(OWNER), shutil.copy(os.environ["TICKGATE"], self.folder)]
        os.chown(self.folder, OWNER, OWNER)
        self.folder.chmod(0o755)

    def status(self, user, address, request, headers="", leave=False):
        host, port = address.rsplit(":", 1)
        line = self.run_program(
            *as_user(user), sys.executable, "-c", CALLER, host.strip("[]"), port,
            "leave" if leave else "stay",
            text=f"{request} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n")
        return None if leave else int(line.split()[1])

    def test_without_a_key_only_the_owner_and_root_may_call(self):
        for host in ["127.0.0.1", *(["[::1]"] if has_ipv6() else [])]:
            server = Server(self, command=[*self.program, "serve"], admin=f"{host}:0")
            path = f"/v1/matches/{server.create(players=2, wait_seconds=3600)['id']}"
            # A client may also reach an IPv4 port from an IPv6 socket.
            mapped = server.admin.replace("127.0.0.1", "[::ffff:127.0.0.1]")
            for address in {server.admin, mapped if has_ipv6() else server.admin}:
                for request in (f"GET {path}", f"POST {path}/seats/0/token", f"DELETE {path}"):
                    self.assertEqual(self.status(STRANGER, address, request), 403)
                for request in ("GET /healthz", "GET /metrics"):
                    self.assertEqual(self.status(STRANGER, address, request), 200)
                for user in (OWNER, 0):
                    self.assertEqual(self.status(user, address, f"GET {path}"), 200)

            # The kernel reports a socket that has been closed as root's.
            with server.frozen("tickgate"):
                self.status(STRANGER, server.admin, f"DELETE {path}", leave=True)
            self.assertEqual([server.call("GET", path)["phase"] for _ in range(2)], ["waiting"] * 2)
            server.stop()

    def test_a_key_lets_another_user_in(self):
        server = Server(self, command=[*self.program, "serve"], env={"TICKGATE_ADMIN_KEY": KEY})
        self.assertEqual(self.status(STRANGER, server.admin, "GET /v1/matches",
                                     f"Authorization: Bearer {KEY}\r\n"), 200)

    def test_the_studio_serves_only_its_user_and_root(self):
        studio = self.start(*self.program, "studio", "--json", self.arena())
        line = studio.stdout.readline()
        if not line and "without the studio's page" in studio.stderr.read():
            self.skipTest("this build has no studio")
        address = json.loads(line)["url"].split("/")[2]
        for request in ("GET /", "POST /api/list"):
            self.assertEqual(self.status(STRANGER, address, request), 403)
        for user in (OWNER, 0):
            self.assertEqual(self.status(user, address, "GET /"), 200)


if __name__ == "__main__":
    unittest.main()
