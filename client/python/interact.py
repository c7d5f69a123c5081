"""A client of the Interact input service. It needs only msgpack; docs/game-makers/protocol.md has the methods."""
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

# In seconds.
PING_AFTER = 0.2
SILENCE_LIMIT = 0.75
LONG_SILENCE_LIMIT = 10.0  # while the service starts, or has warned of slow work
LONGEST_STEP = 0.25  # the most that a pause of ours counts for; the service may have paused too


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
    """Inside a sandbox the main socket is hidden, and only the one for sandboxes is there."""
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
        """Takes every message. Returns True if nothing else needs to see it."""
        self.silence = 0.0
        self.checked_at = time.monotonic()
        self.has_pinged = False
        self.is_blocked = False
        if message[0] == NOTIFICATION:
            _, method, parameters = message
            if method == "busy":
                self.is_blocked = parameters[0]["blocking"]
            elif method == "changes":
                self._follow(parameters[0])
            return bool(method == "busy")
        _, call_id, error, result = message
        if call_id == PING_ID and not error:
            self.has_answered = True
            self.only_pointing = result["only_pointing"]
        return bool(call_id == PING_ID)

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
        kinds = ["button", "pose"]
        if not self.only_pointing:
            kinds += ["axis", "vec2", "vec3"]
        return any(self.types.get(path) in kinds for _, path in self.held)

    def has_hung(self) -> bool:
        """Counts the time since the last check as silence, and says if that is now too long."""
        now = time.monotonic()
        self.silence += min(now - self.checked_at, LONGEST_STEP)
        self.checked_at = now
        if self.has_answered and not self.is_blocked:
            return self.silence >= SILENCE_LIMIT
        return self.silence >= LONG_SILENCE_LIMIT


class Client:
    """One connection, for one thread. Its session and its devices end with it."""

    def __init__(self, path: str | None = None) -> None:
        runtime = os.environ.get("XDG_RUNTIME_DIR")
        path = path or os.environ.get("INTERACT_SOCKET")
        if not path and runtime:
            path = f"{runtime}/interact/socket"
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
            if end is None:
                continue
            left = end - time.monotonic()
            if left <= 0:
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
        if liveness.has_hung():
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
            elif message[2][0].get("event") == "session.check":
                self._ping()
            else:
                self._pending.append((message[1], message[2][0]))
