"""A client of the Interact input service. It needs only msgpack; docs/protocol.md has the methods."""
from __future__ import annotations

import collections
import os
import select
import socket
import time
from typing import Any, Iterator

import msgpack

REQUEST, RESPONSE, NOTIFICATION = range(3)
PING_ID = 0  # no call has it
DRIFT = 0.25  # an axis that is no further out may have been let go

# In seconds. The long patience is for a service that has warned of slow work. The longest step is
# all that a pause of our own counts for, since the service may have been held up with us.
PING_AFTER, PATIENCE, LONG_PATIENCE, LONGEST_STEP = 0.2, 0.75, 10.0, 0.25


class Error(Exception):
    """The service has refused a call. `code` is a word for programs, such as "not_found"."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def _reach(path: str) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    try:
        connection.connect(path)
    except OSError:
        connection.close()
        raise
    return connection


def _reach_service(path: str) -> socket.socket:
    """A sandbox shows a game the socket for sandboxes, and not the main one."""
    if os.path.exists(path):
        return _reach(path)
    folder, name = os.path.split(path)
    connection = _reach(os.path.join(folder, "sandbox", name))
    if not os.path.exists(path):
        return connection
    # This is no sandbox: the service has just started.
    connection.close()
    return _reach(path)


class _Liveness:
    """What it takes to tell a quiet service from one that hangs."""

    def __init__(self) -> None:
        self.is_enabled = False
        self.types: dict[str, str] = {}  # of the actions, by path
        self.held: set[tuple[int, str]] = set()  # each a player and an action
        self.has_answered = False
        self.is_blocked = False
        self.only_pointing = False
        self.has_pinged = False
        self.silence = 0.0
        self.checked_at = 0.0

    def hear(self, message: list[Any]) -> bool:
        """Takes every message. Returns True if it has no other meaning."""
        self.silence, self.checked_at, self.has_pinged = 0.0, time.monotonic(), False
        self.is_blocked = message[1] == "busy" and message[2][0]["blocking"]
        if message[1] == "changes":
            self._follow(message[2][0])
        if message[1] == PING_ID and not message[2]:
            self.has_answered = True
            self.only_pointing = message[3]["only_pointing"]
        return message[1] in ("busy", PING_ID)

    def _follow(self, changes: dict[str, Any]) -> None:
        self.only_pointing = False
        for path, value in changes["values"].items():
            if not path.startswith("/action/"):
                continue
            parts = value if isinstance(value, list) else [value]
            if any(isinstance(part, (int, float)) and abs(part) > DRIFT for part in parts):
                self.held.add((changes["player"], path))
            else:
                self.held.discard((changes["player"], path))

    def is_anything_held(self) -> bool:
        kinds = ["button", "pose"] if self.only_pointing else ["button", "pose", "axis", "vec2", "vec3"]
        return any(self.types.get(path) in kinds for _, path in self.held)

    def has_run_out(self) -> bool:
        """Counts the time since the last check as silence."""
        now = time.monotonic()
        self.silence += min(now - self.checked_at, LONGEST_STEP)
        self.checked_at = now
        is_prompt = self.has_answered and not self.is_blocked
        return self.silence >= (PATIENCE if is_prompt else LONG_PATIENCE)


class Client:
    """One connection, for one thread. Its session and its devices end with it."""

    def __init__(self, path: str | None = None) -> None:
        runtime = os.environ.get("XDG_RUNTIME_DIR")
        path = path or os.environ.get("INTERACT_SOCKET") or (runtime and f"{runtime}/interact/socket")
        if not path:
            raise ConnectionError("neither INTERACT_SOCKET nor XDG_RUNTIME_DIR is set")
        try:
            self._socket = _reach_service(path)
        except OSError as error:
            raise ConnectionError(f"cannot reach interactd at {path}: {error}") from None
        self._unpacker = msgpack.Unpacker()
        self._pending: collections.deque[tuple[str, dict[str, Any]]] = collections.deque()
        self._replies: dict[int, list[Any]] = {}
        self._last_id = 0
        self._liveness = _Liveness()

    def close(self) -> None:
        self._socket.close()

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def call(self, method: str, /, **parameters: Any) -> Any:
        """Waits for the result, or raises Error. Write `class_` for "class", and so on."""
        self._last_id += 1
        named = {key.rstrip("_"): value for key, value in parameters.items()}
        self._socket.sendall(msgpack.packb([REQUEST, self._last_id, method, [named]]))
        while self._last_id not in self._replies:
            self._wait(None, is_calling=True)
        error, result = self._replies.pop(self._last_id)
        if error:
            raise Error(error["code"], error["message"])
        if method in ("session.open", "session.reload"):
            self._liveness.types = {action["path"]: action["type"] for action in result["actions"]}
        if method == "session.open" and named.get("clock") != "manual":
            self._liveness.is_enabled = True
            self._ping()
        return result

    def notifications(self, seconds: float | None = None) -> Iterator[tuple[str, dict[str, Any]]]:
        """Yields ("changes", ...) and ("event", ...): for ever, or for that long; 0 never waits."""
        end = None if seconds is None else time.monotonic() + seconds
        left = seconds
        while True:
            if not self._pending:
                self._wait(left, is_calling=False)
            while self._pending:
                yield self._pending.popleft()
            if end is not None and (left := end - time.monotonic()) <= 0:
                return

    def _ping(self) -> None:
        self._liveness.has_pinged = True
        self._socket.sendall(msgpack.packb([REQUEST, PING_ID, "ping", [{}]]))

    def _wait(self, seconds: float | None, is_calling: bool) -> None:
        """Takes in what comes within that time, and may return early. Raises if the service hangs."""
        liveness = self._liveness
        is_checking = liveness.is_enabled and (is_calling or liveness.is_anything_held())
        if is_checking and (seconds is None or seconds > PING_AFTER):
            seconds = PING_AFTER
        if select.select([self._socket], [], [], seconds)[0]:
            self._receive()
            return
        if not is_checking:
            return
        if liveness.has_run_out():
            self._socket.shutdown(socket.SHUT_RDWR)
            raise ConnectionError("interactd hangs; let go of every input")
        if liveness.silence >= PING_AFTER and not liveness.has_pinged:
            self._ping()

    def _receive(self) -> None:
        data = self._socket.recv(1 << 20)
        if not data:
            raise ConnectionError("interactd has closed the connection")
        self._unpacker.feed(data)
        for message in self._unpacker:
            if self._liveness.hear(message):
                continue
            if message[0] == RESPONSE:
                self._replies[message[1]] = message[2:]
            else:
                self._pending.append((message[1], message[2][0]))
