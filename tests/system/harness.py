"""Starts the programs under test, away from the user's own service and settings."""
import json
import os
import pathlib
import subprocess
import tempfile
import time
import unittest

from rpc_client import TIMEOUT, Client, Refusal

SOURCE = pathlib.Path(__file__).resolve().parents[2]
BUILD = pathlib.Path(os.environ.get("INTERACT_BUILD", SOURCE / "build"))
BIN = BUILD / "bin"
DATA = os.environ.get("INTERACT_TEST_DATA")

SANITIZED = (BUILD / "lib/libinteract.so").exists() and (
    b"libasan" in (BUILD / "lib/libinteract.so").read_bytes())

needs_data = unittest.skipUnless(DATA, "INTERACT_TEST_DATA is not set")


def actions(**types):
    """A script that declares these actions and does nothing else."""
    lines = "".join(f'interact.action("{name}", "{kind}")\n' for name, kind in types.items())
    return f"function startup()\n{lines}end\n"


TICKING = actions() + "function poll() end"  # a script that needs every tick


def environment(home, **more):
    kept = {key: value for key, value in os.environ.items()
            if not key.startswith(("XDG_", "SDL_", "XKB_", "DBUS_", "NOTIFY_"))
            and not key.endswith("DISPLAY")}
    return {**kept, "HOME": str(home), "INTERACT_SOCKET": str(home / "socket"),
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={home}/system-bus", **more}


def is_at_work(pid):
    """True if its main thread runs, or waits for a processor or the kernel rather than for news."""
    state = pathlib.Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]
    return state in ("R", "D")


def copy_as_older_daemon(path):
    """Writes the daemon to that path, with the version 0.0.1 in place of its own."""
    version = subprocess.check_output([BIN / "interactd", "--version"]).split()[1]
    path.unlink()
    path.write_bytes((BIN / "interactd").read_bytes().replace(version + b"\0", b"0.0.1\0"))
    path.chmod(0o755)


class Daemon:
    def __init__(self, home, arguments, env, prefix=(), **popen):
        self.socket = home / "socket"
        self.sandbox_socket = home / "sandbox/socket"
        self.settings = home / ".config/interact"
        self.env = environment(home, **env)
        self.log_path = home / "log"
        with open(self.log_path, "ab") as log:
            self.process = subprocess.Popen([*prefix, BIN / "interactd", *arguments], env=self.env,
                                            stderr=log, **popen)

    def log(self):
        return self.log_path.read_text()

    def answers(self):
        assert self.process.poll() is None, self.log()
        try:
            client = Client(self.socket)
        except (FileNotFoundError, ConnectionRefusedError):
            return False
        client.sync()
        client.close()
        return True

    def stop(self):
        """The sanitizers make a daemon that leaks or trips exit with an error."""
        if self.process.returncode is None:
            self.process.terminate()
            assert self.process.wait(TIMEOUT) == 0, self.log()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def status_field(self, name, task=""):
        text = pathlib.Path(f"/proc/{self.process.pid}/{task}/status").read_text()
        return int(text.split(f"\n{name}:")[1].split()[0])

    def cpu_seconds(self):
        """Of its loop."""
        return int(pathlib.Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0]) / 1e9

    def descriptors(self):
        return len(os.listdir(f"/proc/{self.process.pid}/fd"))

    def wake_ups(self):
        return sum(self.status_field("voluntary_ctxt_switches", f"task/{task}")
                   for task in os.listdir(f"/proc/{self.process.pid}/task"))

    def settled_wake_ups(self, quiet_seconds=0.2):
        """The count once the daemon has finished what it was doing; fails if it never does."""
        deadline = time.monotonic() + TIMEOUT / 2
        while time.monotonic() < deadline:
            before = self.wake_ups()
            time.sleep(quiet_seconds)
            # The count also stands still while a loaded machine keeps the daemon from running.
            if not is_at_work(self.process.pid) and self.wake_ups() == before:
                return before
        raise AssertionError("the daemon keeps waking")


class Test(unittest.TestCase):
    maxDiff = None
    daemon = None

    def scratch(self):
        folder = tempfile.TemporaryDirectory(prefix="interact-")
        self.addCleanup(folder.cleanup)
        return pathlib.Path(folder.name)

    def write(self, name, text, folder=None):
        path = (folder or self.scratch()) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def wait_for(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not (result := condition()):
            self.assertLess(time.monotonic(), deadline, "the condition never came true")
            time.sleep(0.01)
        return result

    def wait_until_equal(self, read, expected):
        deadline = time.monotonic() + TIMEOUT / 2
        while (value := read()) != expected and time.monotonic() < deadline:
            time.sleep(0.01)
        self.assertEqual(value, expected)

    def wait_until_idle(self):
        """Waits until the daemon has read every report so far, and has done all that follows.

        A reply shows less, since it can overtake a report that waits in the same turn of the loop.
        A new connection takes two turns, and work for several players can take more.
        """
        self.assertTrue(self.daemon.answers())
        self.wait_for(lambda: not is_at_work(self.daemon.process.pid))

    def start_daemon(self, backends="none", env=None, files=None, home=None, **popen):
        home = home or self.scratch()
        for name, text in (files or {}).items():
            self.write(name, text, home / ".config/interact")
        daemon = Daemon(home, ["--backends", backends] if backends else [], env or {}, **popen)
        self.addCleanup(daemon.stop)
        self.wait_for(daemon.answers)
        return daemon

    def spawn(self, command, **popen):
        process = subprocess.Popen(command, **popen)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def connect(self):
        client = Client(self.daemon.socket)
        self.addCleanup(client.close)
        return client

    def open(self, app="test", clock="manual", **parameters):
        client = self.connect()
        client.opened = client.call("session.open", app=app, clock=clock, **parameters)
        return client

    def refusal(self, client, method, /, **parameters):
        with self.assertRaises(Refusal) as caught:
            client.call(method, **parameters)
        return caught.exception

    def ctl(self, *arguments, status=0, **run):
        env = self.daemon.env if self.daemon else environment(self.scratch())
        done = subprocess.run([BIN / "interactctl", *map(str, arguments)], env=env, text=True,
                              capture_output=True, timeout=TIMEOUT, **run)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def ctl_json(self, *arguments, **run):
        return [
            json.loads(line) for line in self.ctl(*arguments, "--json", **run).stdout.splitlines()
        ]


class DaemonTest(Test):
    def setUp(self):
        self.daemon = self.start_daemon()
