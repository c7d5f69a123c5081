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
            self._receive()
        error, result = self._replies.pop(self._last_id)
        if error:
            raise Error(error["code"], error["message"])
        return result

    def notifications(self, seconds: float | None = None) -> Iterator[tuple[str, dict[str, Any]]]:
        """Yields ("changes", ...) and ("event", ...): for ever, or for that long; 0 never waits."""
        end = None if seconds is None else time.monotonic() + seconds
        left = seconds
        while True:
            if not self._pending and select.select([self._socket], [], [], left)[0]:
                self._receive()
            while self._pending:
                yield self._pending.popleft()
            if end is not None and (left := end - time.monotonic()) <= 0:
                return

    def _receive(self) -> None:
        data = self._socket.recv(1 << 20)
        if not data:
            raise ConnectionError("interactd has closed the connection")
        self._unpacker.feed(data)
        for message in self._unpacker:
            if message[0] == RESPONSE:
                self._replies[message[1]] = message[2:]
            else:
                self._pending.append((message[1], message[2][0]))
