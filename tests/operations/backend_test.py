"""The server as a game's backend meets it: players in, and events and results out."""

import base64
import hmac
import http.server
import json
import shutil
import signal
import ssl
import threading
import time
import unittest
from collections.abc import Callable
from typing import Any

import jsonschema

from support import ROOT, SPEC, Case, Server, closed, eventually

OUTFITS = ROOT / "tests/system/outfits.yaml"
LOOPBACK = ("--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0")
KEYS = (bytes(range(32)), bytes(range(100, 124)))
Json = dict[str, Any]


def crash(server: Server) -> None:
    server.process.kill()
    server.process.wait()
    server.start()


class Matches(Case):
    def events(self, server: Server, query: str = "") -> list[Json]:
        return server.call("GET", "/v1/events" + query)["events"]

    def test_bots_play_their_seats_with_no_token_and_go_on_after_a_crash(self) -> None:
        server = Server(self)
        server.create(400, seats=[{"bot": 1}])
        created = server.create(seats=[{"bot": True}, {"bot": False}, {"bot": True}], seconds=1,
                                wait_seconds=999)
        self.assertEqual([token is None for token in created["tokens"]], [True, False, True])
        server.call("POST", f"/v1/matches/{created['id']}/seats/0/token", status=409)
        self.finish(self.play(created["tokens"][1:2]))
        seats = server.match(created["id"])["seats"]
        self.assertEqual([seat["bot"] for seat in seats], [True, False, True])
        self.assertTrue(all(seat["inputs_applied"] for seat in seats))

        match = server.create(seats=[{"bot": True}] * 4, abandon_seconds=1, wait_seconds=999)["id"]
        server.await_frame(match, 40)
        crash(server)
        before = sum(seat["inputs_applied"] for seat in server.match(match)["seats"])
        self.assertGreater(before, 0)
        eventually(lambda: sum(seat["inputs_applied"] for seat in server.match(match)["seats"])
                   > before + 8, "the bots to play on")
        server.end(match)
        self.assertEqual(self.verify(server, match), server.match(match)["checksum"])

    def test_what_seats_bring_is_in_the_result_and_only_names_are_in_the_replay(self) -> None:
        server = Server(self, "--pack", OUTFITS)
        ann = {"id": "private-ann", "name": 'Ann "<é>"', "data": {"private": [1, 2.5, None, {}]}}
        order = {"external_id": "private-lobby", "name": "Final", "data": ["private\n"],
                 "attributes": {"gold": 40.25}, "wait_seconds": 0,
                 "seats": [{**ann, "attributes": {"gold": 7}, "loadout": {"item": "boots"}}, {}]}
        match = server.create(**order)["id"]
        server.await_frame(match, 1)
        server.call("POST", f"/v1/matches/{match}/pause")
        gift = ("POST", f"/v1/matches/{match}/messages", {"message": "grant", "seat": 0}, 202,
                {"Idempotency-Key": "gift"})
        frame = server.call(*gift)["frame"]
        crash(server)
        self.assertEqual(server.call(*gift)["frame"], frame)
        server.call("POST", f"/v1/matches/{match}/resume")
        server.await_frame(match, frame + 1)
        server.end(match)

        result = server.match(match)
        for key in ("external_id", "name", "data"):
            self.assertEqual(result[key], order[key])
        self.assertEqual([{key: seat[key] for key in (*ann, "stats")} for seat in result["seats"]],
                         [{**ann, "stats": {"gold": 107, "pace": 3}},
                          {**dict.fromkeys(ann), "stats": {"gold": 40.25, "pace": 1}}])
        self.assertEqual(self.verify(server, match), result["checksum"])
        self.assertIn("grant", self.tickgate("replay", "--events", "--hz", 7, "downloaded.tgr"))
        eventually(lambda: not list((server.data / "resume").iterdir()), "the replay")
        (server.data / f"results/{match}.json").unlink()
        self.assertEqual(server.match(match), result)

        # A journal isn't compressed.
        journal = (server.data / f"{server.create(**order)['id']}.tgr").read_bytes()
        self.assertEqual((b"Final" in journal, b"private" in journal), (True, False))

    def test_an_integer_comes_back_exactly_or_is_refused(self) -> None:
        server = Server(self)
        data = [2**64 - 1, -2**63, 1e300]
        self.assertEqual(server.match(server.create(players=1, data=data)["id"])["data"], data)
        for number in (2**64, -2**63 - 1):
            self.assertIn(str(number), server.create(400, seats=[{"data": [number]}])["error"])

    def test_a_bad_message_is_named(self) -> None:
        server = Server(self, "--pack", OUTFITS)
        path = f"/v1/matches/{server.create()['id']}/messages"
        grant = {"message": "grant", "seat": 0}
        for body, named in (({"seat": 0}, "'message'"), ({"message": "grant"}, "'seat'"),
                            ({**grant, "seat": 2}, "'seat'"), ({**grant, "aim": [1, 1]}, "'aim'"),
                            ({**grant, "unit_type": "chest"}, "not both"),
                            ({"message": "grant", "unit_type": "box"}, "'unit_type'"),
                            ({**grant, "message": "rob"}, "'target_seat' is required"),
                            ({**grant, "message": "pick", "choice": "bard"}, "'choice'")):
            self.assertIn(named, server.call("POST", path, body, 400)["error"])
        server.call("POST", path, {**grant, "message": "pick", "choice": "mage"}, 202)

    def test_the_feed_tells_each_matchs_life_once_across_restarts(self) -> None:
        server = Server(self)
        match = server.create(external_id="a", seats=[{"id": "ann"}, {}], wait_seconds=0)
        bots = self.play(match["tokens"][:1])
        eventually(lambda: server.match(match["id"])["connected"], "the player")
        server.call("DELETE", f"/v1/matches/{match['id']}/seats/0")
        bots.communicate()
        before = self.events(server)
        self.assertEqual([(event["type"], event.get("seat_id"), event.get("reason"))
                          for event in before],
                         [("created", None, None), ("started", None, None), ("joined", "ann", None),
                          ("left", "ann", "kicked")])
        crash(server)
        result = server.call("DELETE", f"/v1/matches/{match['id']}")
        crash(server)
        eventually(lambda: server.metrics()["matches"] == 0, "the match to go")
        ended, = self.events(server, f"?after={before[-1]['cursor']}")
        self.assertEqual((ended["type"], ended["external_id"], ended["result"]),
                         ("ended", "a", result))
        self.assertEqual(self.events(server), [*before, ended])
        self.assertEqual(self.events(server, f"?after={ended['cursor']}"), [])

    def test_after_a_crash_the_feed_has_the_start_and_who_was_cut_off(self) -> None:
        server = Server(self)
        match = server.create(seats=[{"id": "ann"}, {"id": "bo"}], wait_seconds=999)
        ann = self.play(match["tokens"][:1])
        eventually(lambda: len(self.events(server)) == 2, "ann's coming")
        ann.kill()
        crash(server)
        self.assertEqual([(event["type"], event.get("seat_id"), event.get("reason"))
                          for event in self.events(server)],
                         [("created", None, None), ("joined", "ann", None),
                          ("left", "ann", "restarted")])
        # This one has its first frames before its start is on the disk.
        running = server.create(players=1, wait_seconds=0)["id"]
        server.await_frame(running, 1)
        for _ in range(2):
            crash(server)
            server.match(running)
            self.assertEqual([event["type"] for event in self.events(server)[3:]],
                             ["created", "started"])

    def test_a_drain_waits_until_whoever_polls_has_the_last_ending(self) -> None:
        server = Server(self)
        match = server.create()["id"]
        cursor = self.events(server)[-1]["cursor"]
        server.process.send_signal(signal.SIGTERM)
        server.logged("draining")
        result = server.call("DELETE", f"/v1/matches/{match}")
        time.sleep(1)  # Between two polls.
        self.assertEqual(self.events(server, f"?after={cursor}")[-1]["result"], result)
        server.wait()

    def test_a_match_chooses_its_pack_by_name_and_keeps_it(self) -> None:
        packs = self.folder / "packs"
        (packs / ".hidden").mkdir(parents=True)
        (packs / "README.md").write_text("[")
        self.assertIn("no pack", self.tickgate("serve", *LOOPBACK, "--packs", packs, status=2))
        shutil.copy(OUTFITS, packs / "duel.yaml")
        server = Server(self, "--packs", packs)
        duel = server.create(players=1, pack="duel")
        self.assertEqual(server.call("GET", "/v1/pack"),
                         {"pack": server.create()["pack"], "packs": {"duel": duel["pack"]}})
        self.assertIn("duel", server.create(400, players=1, pack="big")["error"])

        (packs / "big").symlink_to(ROOT / "examples/arena")
        (packs / "duel.yaml").write_text("[")
        server.call("POST", "/v1/pack/reload", status=422)
        server.create(400, players=1, pack="big")
        (packs / "duel.yaml").unlink()
        self.assertEqual(list(server.call("POST", "/v1/pack/reload")["packs"]), ["big"])
        crash(server)
        shown = server.match(duel["id"])
        self.assertEqual((shown["pack_name"], shown["seats"][0]["hero"]), ("duel", "knight"))


class Receiver(http.server.ThreadingHTTPServer):
    """Checks each request as Standard Webhooks says, and answers as `status` does."""

    def __init__(self, case: Case, context: ssl.SSLContext | None = None) -> None:
        self.status: Callable[[Json], int] = lambda event: 204
        self.requests: list[tuple[str, Json, int]] = []
        self.faults: list[str] = []
        super().__init__(("127.0.0.1", 0), Handler)
        if context:
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if context else 'http'}://127.0.0.1:{self.server_port}/hook"
        threading.Thread(target=self.serve_forever, args=(0.02,)).start()
        case.addCleanup(lambda: case.assertEqual(self.faults, []))
        case.addCleanup(self.server_close)
        case.addCleanup(self.shutdown)

    def taken(self, kind: str) -> list[Json]:
        return [event for _, event, status in self.requests
                if status == 204 and event["type"] == kind]


class Handler(http.server.BaseHTTPRequestHandler):
    server: Receiver

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        name, stamp = self.headers["webhook-id"], self.headers["webhook-timestamp"]
        tags = (hmac.digest(key, f"{name}.{stamp}.".encode() + body, "sha256") for key in KEYS)
        event = json.loads(body)
        schema = jsonschema.Draft202012Validator(closed(SPEC["components"]["schemas"]["Event"]))
        if (self.headers["webhook-signature"].split(" ") !=
                ["v1," + base64.b64encode(tag).decode() for tag in tags] or "." in name or
                abs(int(stamp) - time.time()) > 60 or self.path != "/hook" or
                not schema.is_valid(event)):
            self.server.faults.append(f"{self.path} {self.headers} {event}")
        status = self.server.status(event)
        self.server.requests.append((name, event, status))
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *arguments: Any) -> None:
        pass


def webhook_flags(case: Case, url: str) -> list[object]:
    """With the secrets that a Receiver checks."""
    secret = case.folder / "secret"
    secret.write_text("".join(f"whsec_{base64.b64encode(key).decode()}\n" for key in KEYS))
    return ["--webhook", url, "--webhook-secret-file", secret]


class Webhook(Case):
    def serve(self, receiver: Receiver, *flags: Any) -> Server:
        return Server(self, *webhook_flags(self, receiver.url), *flags)

    def test_an_event_that_is_refused_comes_again_and_holds_up_no_other(self) -> None:
        receiver = Receiver(self)
        receiver.status = lambda event: 307 if event["type"] == "created" else 204
        server = self.serve(receiver)
        server.end(server.create()["id"])
        eventually(lambda: receiver.taken("ended"), "the ending")
        receiver.status = lambda event: 204
        created = eventually(lambda: receiver.taken("created"), "the retry")
        self.assertEqual(created + receiver.taken("ended"),
                         server.call("GET", "/v1/events")["events"])
        self.assertEqual(len({name for name, _, _ in receiver.requests}), 2)
        eventually(lambda: server.metrics()["webhook_delivered_total"] == 2, "the count")

        server.stop()
        server.start()
        second = server.create()["id"]
        eventually(lambda: receiver.taken("created")[-1]["match"] == second, "the next event")
        self.assertEqual((len(receiver.taken("created")), len(receiver.taken("ended"))), (2, 1))

    def test_an_ending_outlives_a_crash_and_a_drain_waits_to_hand_it_over(self) -> None:
        receiver = Receiver(self)
        receiver.status = lambda event: 503
        server = self.serve(receiver)
        result = server.call("DELETE", f"/v1/matches/{server.create()['id']}")
        crash(server)
        server.process.send_signal(signal.SIGTERM)
        server.logged("draining")
        tried = len(receiver.requests)
        eventually(lambda: len(receiver.requests) > tried, "another attempt")
        self.assertIsNone(server.process.poll())
        receiver.status = lambda event: 204
        server.wait()
        self.assertEqual(receiver.taken("ended")[0]["result"], result)

    def test_a_receiver_that_is_gone_is_left_alone_until_a_restart(self) -> None:
        receiver = Receiver(self)
        receiver.status = lambda event: 410
        server = self.serve(receiver)
        match = server.create()["id"]
        server.logged("until a restart")
        server.end(match)
        server.stop(signal.SIGTERM)
        self.assertEqual(len(receiver.requests), 1)
        receiver.status = lambda event: 204
        server.start()
        eventually(lambda: receiver.taken("ended"), "the ending")

    def test_https_needs_a_certificate_that_is_trusted(self) -> None:
        self.certificate(self.folder, "localhost")
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.folder / "tls.crt", self.folder / "tls.key")
        receiver = Receiver(self, context)
        server = self.serve(receiver)
        server.create()
        self.assertIn("certificate", server.logged("the webhook failed")[0]["message"])
        server.stop()
        self.assertEqual(receiver.requests, [])
        self.serve(receiver, "--webhook-ca-file", self.folder / "tls.crt")
        eventually(lambda: receiver.taken("created"), "the event")

    def test_bad_settings_stop_the_start_and_show_no_secret(self) -> None:
        url = Receiver(self).url
        good = "whsec_" + base64.b64encode(KEYS[0]).decode()
        for address, secret, named in ((url, "", "needs a secret"), (url, good[6:], "whsec_"),
                                       (url, good[:26], "24 to 64"), ("hook", good, "https://"),
                                       (f"file://{self.folder}/hook", good, "https://")):
            (self.folder / "secret").write_text(secret)
            error = self.tickgate("serve", *LOOPBACK, "--webhook", address,
                                  "--webhook-secret-file", "secret", status=2)
            self.assertIn(named, error)
            self.assertNotIn(good[6:20], error)
        self.assertIn("secret-file", self.tickgate("serve", *LOOPBACK, "--webhook", url, status=2))


if __name__ == "__main__":
    unittest.main()
