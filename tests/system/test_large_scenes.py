"""Changes of thousands of nodes, which are made off the loop while input goes on."""
import collections
import os
import random
import signal
import unittest

import msgpack

from harness import DaemonTest
from space import at, rounded

SHIP = 1
CRATE = 2
CARGO = range(1000, 6000)
AT_CRATE = at(0, 1, 0)
ASIDE = at(0, 1, 0, yaw=90)


def report(device, values):
    return msgpack.packb([2, "device.set", [{"device": device, "values": values}]])


def trigger(down):
    return report("xr", {"right/trigger/value": float(down)})


def aim(pose):
    return report("spatial", {"right/aim": pose})


class LargeScenes(DaemonTest):
    def setUp(self):
        super().setUp()
        self.headset = self.connect()
        self.headset.add("xr", shared=True)
        self.headset.add("spatial", shared=True)
        self.game = self.open(stock="xr", clock="real", profiles=True)
        self.game.call("scene.add", id=SHIP)
        self.game.call("scene.add", id=CRATE, box=[0.1] * 3, pose=at(0, 1, -2), role="interactable")
        for node in CARGO:
            self.game.notify("scene.add", id=node, parent=SHIP, sphere=0.4, pose=at(node, 50, 0))
        self.game.call("path.watch", paths=["/dev/xr/input/right/trigger/value"])
        self.game.take()

    def start(self, reports, method, **parameters):
        """The daemon finds the call, and then the reports, in one turn of its loop."""
        self.daemon.process.send_signal(signal.SIGSTOP)
        os.waitpid(self.daemon.process.pid, os.WUNTRACED)
        request = self.game.request(method, **parameters)
        self.headset.socket.sendall(b"".join(reports))
        self.daemon.process.send_signal(signal.SIGCONT)
        return request

    def during_a_move(self, *reports):
        self.game.reply(self.start(reports, "scene.move", ids=[SHIP], poses=[at(0, 0, 9)]))
        self.headset.sync()

    def happened(self):
        return [body["event"] for kind, body in self.game.take()
                if kind == "event" and "interactor" in body]

    def cargo_below(self, z):
        hit = self.game.call("scene.raycast", **{"from": [1234, 60, z]}, direction=[0, -1, 0],
                             distance=20)
        return hit and hit["id"]

    def test_a_move_an_update_and_a_removal_are_whole_when_they_are_answered(self):
        self.game.call("scene.move", ids=[SHIP], poses=[at(0, 0, 9)])
        self.assertEqual([self.cargo_below(0), self.cargo_below(9)], [None, 1234])
        self.game.call("scene.update", id=SHIP, pose=at(0, 0, 5), name="ship")
        self.game.call("scene.move", ids=[*CARGO], poses=[at(node, 50, 2) for node in CARGO])
        self.assertEqual([self.cargo_below(9), self.cargo_below(7)], [None, 1234])
        self.assertIn("no node 7", self.refusal(
            self.game, "scene.move", ids=[*CARGO, 7], poses=[at(0, 0, 0)] * (len(CARGO) + 1)).message)
        self.assertIn("cycle", self.refusal(self.game, "scene.update", id=SHIP, parent=1234).message)
        self.assertEqual(self.cargo_below(7), 1234)
        self.game.call("scene.remove", id=SHIP)
        self.assertIsNone(self.cargo_below(7))

    def test_actions_do_not_wait_for_it(self):
        for method, parameters in (("scene.move", {"ids": [SHIP], "poses": [at(0, 0, 9)]}),
                                   ("scene.update", {"id": SHIP, "pose": at(0, 0, 5)}),
                                   ("scene.remove", {"id": SHIP})):
            self.game.reply(self.start([trigger(True)], method, **parameters))
            self.assertTrue(self.game.changes("/action/select_right"), method)
            self.headset.set("xr", {"right/trigger/value": 0})
            self.game.take()

    def test_clicks_meanwhile_act_where_the_hand_then_pointed(self):
        self.during_a_move(aim(AT_CRATE), trigger(True), trigger(False), trigger(True),
                           trigger(False), aim(ASIDE))
        self.assertEqual(self.game.values("/dev/xr/input/right/trigger/value"), [1, 0, 1, 0])
        self.assertEqual(self.happened(), ["hover.enter", *["select.enter", "select.exit"] * 2,
                                           "hover.exit"])
        self.assertEqual(rounded(self.game.get("/dev/spatial/input/right/aim")), rounded(ASIDE))

    def test_a_press_of_the_next_grasp_meanwhile_counts(self):
        self.during_a_move(*(report("xr", {"right/a/click": down}) for down in (True, False)))
        self.assertEqual([body["hand"] for body in self.game.events("grasp.changed")], ["right"])

    def test_a_controller_that_goes_meanwhile_does_not_teleport(self):
        self.game.call("scene.add", id=3, box=[50, 0.5, 50], pose=at(0, -0.5, 0), role="teleport")
        self.headset.set("spatial", {"right/aim": ASIDE, "head": at(0, 1.7, 0)})
        self.headset.set("xr", {"right/thumbstick/y": 1})
        self.assertEqual(self.game.get("/interactor/right/mode"), "teleport")
        self.during_a_move(msgpack.packb([2, "device.remove", [{"device": "xr"}]]))
        self.assertEqual(self.game.get("/interactor/right/mode"), "interact")
        self.assertNotIn("teleport", self.happened())

    def test_controls_among_the_cargo_follow_it(self):
        for node, parent in (7, SHIP), (8, 0):
            self.game.call("scene.add", id=node, parent=parent,
                           control={"type": "knob", "action": f"knob{node}"})
        self.game.call("scene.move", ids=[7, *CARGO], poses=[at(1, 2, 3)] * (len(CARGO) + 1))
        self.assertEqual(self.game.get("/node/7")[:3], [1, 2, 3])
        self.game.call("scene.remove", id=SHIP)
        self.assertEqual([path["path"] for path in self.game.call("path.list", path="/control")],
                         ["/control/knob8"])

    def test_every_enter_gets_its_exit_whatever_happens_meanwhile(self):
        chance = random.Random(1)
        self.game.call("scene.add", id=7, parent=SHIP, sphere=0.5, pose=at(-2, 1, 0),
                       control={"type": "knob", "action": "select_right;50;;20;-1;1;4"})
        for _ in range(300):
            request = self.game.request("scene.move", ids=[SHIP], poses=[at(0, 0, chance.random() / 9)])
            self.headset.socket.sendall(b"".join(chance.choices(
                [aim(AT_CRATE), aim(ASIDE), aim(None), trigger(True), trigger(False)], k=12)))
            if chance.random() < 0.1:
                self.headset.call("binding.set", profile="player1", app="test", action="menu",
                                  inputs=chance.choice("abc"), **{"class": "keyboard"})
            if chance.random() < 0.1:
                self.write("user.ini", f"[settings]\nany = {chance.random()}\n", self.daemon.settings)
            self.game.reply(request)
        self.headset.set("xr", {"right/trigger/value": 0})
        self.headset.set("spatial", {"right/aim": None})
        counts = collections.Counter(self.happened())
        self.assertGreater(counts["select.enter"], 50)
        self.assertEqual([counts["select.exit"], counts["hover.exit"]],
                         [counts["select.enter"], counts["hover.enter"]])
        self.wait_until_equal(lambda: self.game.get("/control/select_right"), 0)

    def test_the_daemon_may_be_stopped_meanwhile(self):
        self.start([], "scene.remove", id=SHIP)
        self.daemon.process.terminate()
        self.assertEqual(self.daemon.process.wait(20), 0)


class ManyControls(DaemonTest):
    def test_a_watch_tells_every_value_before_it_is_answered(self):
        game = self.open()
        nodes = range(1, 3001)
        for node in nodes:
            game.notify("scene.add", id=node, control={"type": "knob", "action": f"c{node}"})
            game.notify("control.set", action=f"c{node}", value=1)
        game.call("clock.advance", t=0.02)
        game.take()
        game.call("path.watch", paths=["/control"])
        told = {path for kind, body in game.notifications if kind == "changes" for path in body["values"]}
        self.assertEqual(told, {f"/control/c{node}" for node in nodes})

    def test_a_long_listing_arrives_whole_and_so_does_the_next_reply(self):
        game = self.open()
        names = [f"{'knob' * 20}{node}" for node in range(10000, 13000)]
        for node, name in enumerate(names, 1):
            game.notify("scene.add", id=node, control={"type": "knob", "action": f"{name};;;;2;3"})
        self.assertEqual([(path["path"], path["value"]) for path in game.call("path.list", path="/control")],
                         [(f"/control/{name}", 2) for name in names])
        self.assertEqual(game.get(f"/control/{names[0]}"), 2)


if __name__ == "__main__":
    unittest.main()
