"""A client of the protocol that shares no code with the daemon or libinteract."""
import socket

import msgpack

TIMEOUT = 60


class Refusal(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]
        self.message = error["message"]


class Client:
    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(TIMEOUT)
        try:
            self.socket.connect(str(path))
        except OSError:
            self.socket.close()
            raise
        self.unpacker = msgpack.Unpacker(max_buffer_size=1 << 30)
        self.last_id = 0
        self.notifications = []
        self.replies = {}

    def close(self):
        self.socket.close()

    def send(self, message):
        self.socket.sendall(msgpack.packb(message))

    def receive(self):
        """Returns the next message, or None at the end of the stream."""
        while True:
            for message in self.unpacker:
                if message[0] == 2:
                    self.notifications.append((message[1], message[2][0]))
                else:
                    self.replies[message[1]] = message[2:]
                return message
            try:
                data = self.socket.recv(1 << 16)
            except ConnectionResetError:
                return None
            if not data:
                return None
            self.unpacker.feed(data)

    def reply(self, request_id):
        while request_id not in self.replies:
            if self.receive() is None:
                raise EOFError("the daemon closed the connection")
        error, result = self.replies.pop(request_id)
        if error is not None:
            raise Refusal(error)
        return result

    def request(self, method, /, **parameters):
        self.last_id += 1
        self.send([0, self.last_id, method, [parameters]])
        return self.last_id

    def call(self, method, /, **parameters):
        return self.reply(self.request(method, **parameters))

    def notify(self, method, /, **parameters):
        self.send([2, method, [parameters]])

    def add(self, device_class, device=None, **parameters):
        self.call("device.add", device=device or device_class, **{"class": device_class},
                  **parameters)

    def set(self, device, values=None, /, **more):
        self.call("device.set", device=device, values={**(values or {}), **more})

    def get(self, path, player=1):
        return self.call("path.get", path=path, player=player)

    def sync(self):
        self.call("status")

    def take(self):
        """Returns and forgets every notification up to now."""
        self.sync()
        taken, self.notifications = self.notifications, []
        return taken

    def changes(self, path, player=1):
        return [body for kind, body in self.notifications
                if kind == "changes" and body["player"] == player and path in body["values"]]

    def values(self, path, player=1):
        """The values that a path has had, up to now."""
        self.sync()
        return [body["values"][path] for body in self.changes(path, player)]

    def seen_events(self, name):
        return [body for kind, body in self.notifications
                if kind == "event" and body["event"] == name]

    def events(self, name):
        self.sync()
        return self.seen_events(name)
