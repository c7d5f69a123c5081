"""The focus under KWin 6. Run it through tests/stacks/kwin."""
import contextlib
import json
import socket
import struct
import subprocess
import time
import unittest

from desktop_cases import ALT, ENTER, ESCAPE, F3, Cases, DesktopTest
from gi.repository import GLib

KWIN = "org.kde.KWin"

# Plasma's own lock screen would bring the whole workspace with it. Here any password is right.
LOCK_SCREEN = """import QtQuick
Item {
    focus: true
    Keys.onReturnPressed: authenticator.startAuthenticating()
    Connections {
        target: authenticator
        function onSucceeded() { Qt.quit(); }
    }
}"""
SHELL_PACKAGE = {"KPackageStructure": "Plasma/Shell", "X-Plasma-APIVersion": "2",
                 "KPlugin": {"Id": "org.kde.plasma.desktop"}}


def wayland_text(text):
    data = text.encode() + b"\0"
    return struct.pack("I", len(data)) + data + bytes(-len(data) % 4)


class Keyboard:
    """Types through KWin's protocol for fake input. The numbers are the objects that it makes."""
    DISPLAY, REGISTRY, DEVICE, INTERFACE = 1, 2, 3, "org_kde_kwin_fake_input"

    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(str(path))
        self.send(self.DISPLAY, 1, struct.pack("I", self.REGISTRY))
        with self.socket.makefile("rb") as events:
            body = b""
            while wayland_text(self.INTERFACE) not in body:
                _, _, size = struct.unpack("IHH", events.read(8))
                body = events.read(size - 8)
        self.send(self.REGISTRY, 0,
                  body[:4] + wayland_text(self.INTERFACE) + struct.pack("II", 4, self.DEVICE))
        self.send(self.DEVICE, 0, wayland_text("test") + wayland_text("to type"))

    def send(self, target, opcode, body):
        self.socket.sendall(struct.pack("IHH", target, opcode, 8 + len(body)) + body)

    def key(self, code, is_down):
        self.send(self.DEVICE, 10, struct.pack("II", code, is_down))


class KWinTest(DesktopTest):
    source, bus_name = "kwin", KWIN

    def wait_for_kwin(self):
        self.wait_for(lambda: self.answers(KWIN, "/Scripting",
                                           "org.kde.kwin.Scripting.isScriptLoaded", "s", ""))

    def shortcut(self, name):
        self.bus_call("org.kde.kglobalaccel", "/component/kwin",
                      "org.kde.kglobalaccel.Component.invokeShortcut", "s", name)


class Wayland(Cases, KWinTest):
    x_authority = {}

    def setUp(self):
        super().setUp()
        shell = self.home / ".local/share/plasma/shells/org.kde.plasma.desktop"
        self.write("metadata.json", json.dumps(SHELL_PACKAGE), shell)
        self.write("contents/lockscreen/LockScreen.qml", LOCK_SCREEN, shell)
        self.env.update(XDG_CURRENT_DESKTOP="KDE", QT_QUICK_BACKEND="software")
        self.start_compositor()
        self.start_service()

    def start_compositor(self):
        news = self.scratch() / "display"
        self.compositor = self.run_on_desktop(
            "kwin_wayland", "--virtual", "--xwayland", "--socket", "wayland",
            f"sh -c 'echo $DISPLAY >{news}.new; mv {news}.new {news}'",
            KWIN_COMPOSE="Q", KWIN_WAYLAND_NO_PERMISSION_CHECKS="1")
        self.wait_for(news.exists)
        self.wait_for_kwin()
        self.env.update(WAYLAND_DISPLAY="wayland", DISPLAY=news.read_text().strip())
        self.keyboard = Keyboard(self.runtime / "wayland")
        self.addCleanup(self.keyboard.socket.close)

    def key(self, code, is_down):
        self.keyboard.key(code, is_down)

    def choose_layout(self, name):
        self.write(".config/kxkbrc", f"[Layout]\nLayoutList={name}\nUse=true\n", self.home)

    def minimize(self):
        self.shortcut("Window Minimize")

    def screen_saver(self, method):
        return self.bus_call(KWIN, "/ScreenSaver", "org.freedesktop.ScreenSaver." + method)

    def lock(self):
        self.screen_saver("Lock")

    def unlock(self):
        self.wait_for(lambda: self.tap(ENTER) or self.screen_saver("GetActive") == (False,))

    def scripts(self):
        (xml,) = self.bus_call(KWIN, "/Scripting", "org.freedesktop.DBus.Introspectable.Introspect")
        return xml.count('<node name="Script')

    def test_the_window_menu_takes_the_input(self):
        game = self.start_focused_game("game")
        self.tap(ALT, F3)
        self.expect_state("grabbed")
        self.expect_input([game])
        self.tap(ESCAPE)
        self.expect_input([game], "game")

    def test_the_script_is_there_only_while_a_game_runs(self):
        self.assertEqual(self.scripts(), 0)
        game = self.start_focused_game("game")
        self.assertEqual(self.scripts(), 1)
        game.close()
        self.wait_until_equal(self.scripts, 0)

    def test_a_daemon_that_crashes_leaves_no_script_and_no_file(self):
        self.start_focused_game("game")
        self.daemon.kill()
        self.wait_until_equal(self.scripts, 0)
        self.assertEqual(list(self.runtime.glob("interact-kwin*")), [])

    def test_enable_says_that_kwin_tells(self):
        self.daemon.env["XDG_CURRENT_DESKTOP"] = "KDE"
        self.start_focused_game("game")
        (result,) = self.ctl_json("service", "enable")
        self.assertEqual([(item["name"], item["state"]) for item in result["desktops"]],
                         [("kwin", "active")])
        self.end(self.compositor)
        self.assertIn("KWin has not told it", self.ctl("service", "enable").stdout)


class X11(KWinTest):
    """KWin's effects need OpenGL, which it has without a graphics card only on an X server."""

    def setUp(self):
        super().setUp()
        server = self.spawn(["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "640x480x24"],
                            stdout=subprocess.PIPE, stderr=self.log, text=True)
        self.env.update(DISPLAY=":" + server.stdout.readline().strip(), XDG_SESSION_TYPE="x11")
        self.run_on_desktop("/usr/lib/x86_64-linux-gnu/libexec/kglobalacceld")
        self.wait_for(lambda: self.answers("org.kde.kglobalaccel", "/",
                                           "org.freedesktop.DBus.Peer.Ping"))
        self.run_on_desktop("kwin_x11", KWIN_COMPOSE="O2")
        self.wait_for_kwin()
        self.start_service()

    def try_overview(self):
        """The shortcut does nothing until KWin has loaded the effect in the background."""
        with contextlib.suppress(GLib.Error):
            self.shortcut("Overview")
            time.sleep(2)
            (active,) = self.bus_call(KWIN, "/Effects", "org.freedesktop.DBus.Properties.Get", "ss",
                                      "org.kde.kwin.Effects", "activeEffects")
            return "overview" in active

    def test_the_overview_takes_the_input(self):
        game = self.start_focused_game("game", driver="x11")
        self.wait_for(self.try_overview)
        self.expect_state("grabbed")
        self.expect_input([game])
        self.shortcut("Overview")
        self.expect_input([game], "game")


if __name__ == "__main__":
    unittest.main()
