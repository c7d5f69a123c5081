"""interact-settings on a real X server, read as a screen reader does and worked as a user does."""
import os
import subprocess
import unittest
import warnings

from gi.repository import GLib
from harness import BIN, Test, environment
from x_server import XServer

CONTROLS = {"push button", "page tab", "check box", "toggle button", "slider", "text"}
FOOT = 676  # where the page ends, in pixels
SHOOTER = "org.example.shooter"
FORMER_ROLE_NAMES = {"button": "push button"}  # Debian 13's AT-SPI has the new one


def gtk_is_at_least(version):
    return subprocess.run(["pkg-config", f"--atleast-version={version}", "gtk4"]).returncode == 0


# GTK complains of the spelling that it does not know.
WITHOUT_GL = {"GDK_DISABLE": "gl"} if gtk_is_at_least("4.16") else {"GDK_DEBUG": "gl-disable"}

# Newer GTK leaves the padding and borders of a control's containers out of the place that it
# reports, so a click there would miss. The user's style sheet takes those away on the left and top.
USER_STYLE = ("box, widget { padding-left: 0; padding-top: 0; border-left: none; border-top: none; }"
              if gtk_is_at_least("4.10") else "")


def start_accessibility_bus():
    """The client library connects once, so all tests share the bus. Returns that library."""
    bus = subprocess.Popen(
        ["dbus-daemon", "--config-file=/usr/share/defaults/at-spi2/accessibility.conf", "--nofork",
         "--print-address"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
        env={"PATH": os.environ["PATH"]})
    os.environ["AT_SPI_BUS_ADDRESS"] = bus.stdout.readline().strip()
    registry = subprocess.Popen(["/usr/libexec/at-spi2-registryd"], stdout=subprocess.PIPE,
                                env={"AT_SPI_BUS_ADDRESS": os.environ["AT_SPI_BUS_ADDRESS"]},
                                stderr=subprocess.DEVNULL)
    for process in bus, registry:
        unittest.addModuleCleanup(process.__exit__, None, None, None)
        unittest.addModuleCleanup(process.kill)
    warnings.simplefilter("ignore")  # pyatspi calls what its own library deprecates
    import pyatspi
    pyatspi.setTimeout(30000, 30000)
    return pyatspi


class SettingsTest(Test):
    atspi = None
    backends = None  # the default ones

    @classmethod
    def setUpClass(cls):
        SettingsTest.atspi = SettingsTest.atspi or start_accessibility_bus()

    def setUp(self):
        self.home = self.scratch()
        self.x = XServer(self, "-screen", "0", "1280x800x24")

    def serve(self, files=None):
        leaks = self.write("daemon-leaks", "leak:libdbus-1")  # which SDL loads
        env = {**self.x.env, "LSAN_OPTIONS": f"suppressions={leaks}:print_suppressions=0"}
        self.daemon = self.start_daemon(self.backends, env=env, files=files, home=self.home)
        self.supplier = self.connect()

    def plug(self, device="pad", device_class="gamepad", name="Red pad", **more):
        self.supplier.add(device_class, device, name=name, shared=True, **more)

    def play(self, app=SHOOTER, **more):
        return self.open(app, clock="real", **(more or {"stock": "shooter"}))

    def saved(self, name=f"profiles/player1/apps/{SHOOTER}.ini"):
        path = self.daemon.settings / name
        lines = path.read_text().splitlines() if path.exists() else []
        return [line for line in lines if "=" in line and not line.startswith(";")]

    def assert_saved(self, lines, *name):
        self.wait_until_equal(lambda: self.saved(*name), lines)

    def desktop_variables(self):
        return self.x.env

    def launch(self, *arguments, **env):
        leaks = self.write("leaks", "leak:libfontconfig")
        self.write(".config/gtk-4.0/gtk.css", USER_STYLE, self.home)
        self.log = self.home / "settings-log"
        with open(self.log, "w") as log:
            self.process = self.spawn(
                [BIN / "interact-settings", *arguments], stderr=log,
                env=environment(self.home, **self.desktop_variables(), **WITHOUT_GL,
                                GSK_RENDERER="cairo", GSETTINGS_BACKEND="memory",
                                DBUS_SESSION_BUS_ADDRESS="disabled:",
                                LSAN_OPTIONS=f"suppressions={leaks}:print_suppressions=0", **env))
        self.addCleanup(self.quit)
        self.application = self.wait_for(self.find_application)
        self.give_focus()

    def give_focus(self):
        self.x.do("search --sync --onlyvisible --name Settings windowfocus --sync")
        if self.daemon:
            self.wait_until_equal(self.session_has_focus, True)

    def session_has_focus(self):
        return any(session["focused"] for session in self.supplier.call("status")["sessions"]
                   if session["app"] == "interact-settings")

    def quit(self):
        self.process.terminate()
        self.assertEqual((self.process.wait(60), self.log.read_text()), (0, ""))

    def find_application(self):
        self.assertIsNone(self.process.poll(), self.log.read_text())
        for application in self.atspi.Registry.getDesktop(0):
            try:
                if application and application.get_process_id() == self.process.pid:
                    return application
            except GLib.Error:
                pass  # that of an earlier test
        return None

    def walk(self, node):
        """Yields (role, name, node), with a dialog before the page behind it."""
        role = node.getRoleName()
        role = FORMER_ROLE_NAMES.get(role, role)
        yield role, node.name, node
        if role not in CONTROLS and role != "label":
            for index in reversed(range(node.childCount)):
                child = node.getChildAtIndex(index)
                if child is not None:
                    yield from self.walk(child)

    def look(self, wanted):
        """Returns the first node that is wanted, or None; also if the window changes meanwhile."""
        self.assertIsNone(self.process.poll(), self.log.read_text())
        try:
            return next((node for role, name, node in self.walk(self.application)
                         if wanted(role, name, node)), None)
        except GLib.Error:
            return None

    def names(self, *roles):
        found = []

        def note(role, name, node):
            found.append(name) if role in roles else None

        self.look(note)
        return found[::-1]

    def see(self, text, roles=None):
        found = []

        def appears():
            found.append(self.look(lambda role, name, _: name == text and (not roles or role in roles)))
            return found[-1] is not None

        try:
            self.wait_until_equal(appears, True)
        except AssertionError:
            self.fail(f"{text!r} is not among {self.names('label', 'dialog', *CONTROLS)}")
        return found[-1]

    def has_focus(self, node):
        node.clearCache()
        return node.getState().contains(self.atspi.STATE_FOCUSED)

    def focused(self):
        node = self.look(lambda role, _, node: role in CONTROLS and self.has_focus(node))
        try:
            return None if node is None else node.name
        except GLib.Error:
            return None  # it has just left the window

    def assert_focus(self, name):
        self.wait_until_equal(self.focused, name)

    def assert_no_dialog(self):
        self.wait_until_equal(lambda: self.names("dialog"), [])

    def box_of(self, name):
        """Where the control is, once it has stopped moving."""
        node, boxes = self.see(name, CONTROLS), [None]

        def has_settled():
            boxes.append(tuple(node.queryComponent().getExtents(self.atspi.WINDOW_COORDS)))
            return boxes[-1] == boxes[-2] and boxes[-1][2] > 0

        self.wait_for(has_settled)
        return boxes[-1]

    def click(self, *names):
        for name in names:
            x, y, width, height = self.box_of(name)
            while not 0 <= y < FOOT - height and not self.names("dialog"):
                self.x.do(f"mousemove 20 300 click --repeat 3 --delay 1 {4 if y < 0 else 5}")
                self.wait_for(lambda: self.box_of(name)[1] != y)
                x, y, width, height = self.box_of(name)
            self.x.do(f"mousemove {x + width // 2} {y + height // 2} click 1")

    def keys(self, keys):
        self.x.do(f"key {keys}")

    def press_when_asked(self, buttons):
        self.see("Press a button")
        self.tap(buttons)

    def tap(self, buttons, device="pad"):
        for button in buttons.split():
            name = f"dpad/{button}" if button in ("up", "down", "left", "right") else button
            for down in True, False:
                self.supplier.notify("device.set", device=device, values={name: down})
        self.supplier.sync()
