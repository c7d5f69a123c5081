"""Sandboxed games on a desktop: X11, under openbox."""
import unittest

from focus_desk import PAD, Watcher
from harness import Test
from rpc_client import Client
from test_bubblewrap import bubblewrap
from x11_desk import X11Test
from x_server import XServer


class OnTheDesktop(X11Test):
    def test_a_game_hears_keys_and_pads_only_while_its_window_has_the_focus(self):
        for words in [], ["silent"]:
            with self.subTest(words):
                app = f"game{len(words)}"
                game = self.start_game(*words, app=app, prefix=[
                    *bubblewrap(self.daemon), "--ro-bind", "/tmp/.X11-unix", "/tmp/.X11-unix"])
                game.app = f"{app}--sandbox"
                self.focus(app)
                game.wait_until(focused=True, place="focused window")
                self.x.do("key a")
                self.tap("x")
                game.hears(["a"])
                game.hears(["x"], PAD)

                self.type_in_terminal("secret")
                self.tap("y")
                self.focus(app)
                game.wait_until(focused=True, place="focused window")
                self.x.do("key b")
                self.tap("b")
                game.hears(["a", "b"])
                game.hears(["x", "b"], PAD)

    def test_a_program_with_no_window_hears_not_even_pads(self):
        self.type_in_terminal("x")
        outside, inside = Watcher(self, "outside"), Watcher(self, "inside")
        self.spawn_group(["sh", "-c", outside.command()])
        self.spawn_group([*bubblewrap(self.daemon), "--bind", inside.path, inside.path,
                          "sh", "-c", inside.command()])
        inside.app = "inside--sandbox"
        outside.wait_until(place="no window", hears=["pads", "xr"])
        inside.wait_until(place="no window", hears=[])


class Offers(Test):
    def test_a_display_is_taken_from_the_main_socket_only(self):
        display = XServer(self).env["DISPLAY"]
        self.daemon = self.start_daemon("x11")
        inside, outside = Client(self.daemon.sandbox_socket), self.connect()
        self.addCleanup(inside.close)
        inside.call("display.offer", display=display)
        self.daemon.settled_wake_ups()
        self.assertEqual(outside.call("device.list"), [])
        outside.call("display.offer", display=display)
        self.wait_for(lambda: outside.call("device.list"))


if __name__ == "__main__":
    unittest.main()
