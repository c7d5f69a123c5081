"""A logind on a private bus, with the parts that tell where the user is. Tests steer it by line:

    session ID USER SEAT ACTIVE LOCKED | remove ID | sleep 0 or 1
"""
import sys

import dbus.service
from dbus.mainloop.glib import DBusGMainLoop
from gi.repository import GLib

NAME, PATH = "org.freedesktop.login1", "/org/freedesktop/login1"


class Session(dbus.service.Object):
    @dbus.service.method(dbus.PROPERTIES_IFACE, in_signature="s", out_signature="a{sv}")
    def GetAll(self, interface):
        return {"Name": "player", "Seat": ("seat0", dbus.ObjectPath("/seat")), **self.flags}

    @dbus.service.signal(dbus.PROPERTIES_IFACE, signature="sa{sv}as")
    def PropertiesChanged(self, interface, changed, invalidated):
        pass


class Manager(dbus.service.Object):
    sessions = {}

    @dbus.service.method(NAME + ".Manager", out_signature="a(susso)")
    def ListSessions(self):
        return [session.row for session in self.sessions.values()]

    @dbus.service.signal(NAME + ".Manager", signature="b")
    def PrepareForSleep(self, asleep):
        pass

    @dbus.service.signal(NAME + ".Manager", signature="so")
    def SessionRemoved(self, name, path):
        pass

    def obey(self, *unused):
        verb, name, *words = sys.stdin.readline().split()
        path = f"{PATH}/session/{name}"
        if verb == "sleep":
            self.PrepareForSleep(name == "1")
        elif verb == "remove":
            self.sessions.pop(name).remove_from_connection()
            self.SessionRemoved(name, path)
        else:
            session = self.sessions.get(name) or Session(self.connection, path)
            self.sessions[name] = session
            session.row = name, int(words[0]), "player", words[1].strip("-"), path
            session.flags = {"Active": words[2] == "1", "LockedHint": words[3] == "1"}
            session.PropertiesChanged(NAME + ".Session", session.flags, [])
        print("done", flush=True)
        return True


if __name__ == "__main__":
    bus = dbus.bus.BusConnection(sys.argv[1], mainloop=DBusGMainLoop())
    manager = Manager(bus, PATH)
    bus.request_name(NAME)
    GLib.io_add_watch(sys.stdin, GLib.PRIORITY_DEFAULT, GLib.IO_IN, manager.obey)
    GLib.MainLoop().run()
