"""Debian 13's pcscd, which asks polkit about each client, with that release's polkitd and D-Bus.

polkit allows root everything. So these run in user namespaces, where the test's user is called sam.
There is no logind, so sam has no session.
"""
from harness import BUILD

FOLDER = BUILD / "polkit-rig"  # from tests/rigs/unpack-trixie
USR = FOLDER / "root/usr"
WITH_LIBRARIES = FOLDER / "bin/with-libraries"
BUS_SOCKET = "/run/dbus/system_bus_socket"
POLICY = "share/polkit-1/actions/org.debian.pcsc-lite.policy"

BUS_CONFIG = f"""<busconfig>
  <listen>unix:path={BUS_SOCKET}</listen>
  <policy context="default">
    <allow own="*"/> <allow send_destination="*"/> <allow receive_sender="*"/>
  </policy>
</busconfig>"""


def etc_files():
    """The text of each file that these programs need, by its path under /etc."""
    # Only root and an action's owner may tell polkit the name of a reader, and here pcscd is sam.
    owner = '<annotate key="org.freedesktop.policykit.owner">unix-user:sam</annotate>'
    return {"passwd": "sam:x:1000:1000::/:/bin/false\npolkitd:x:1000:1000::/:/bin/false\n",
            "group": "sam:x:1000:\n",
            "bus.conf": BUS_CONFIG,
            "pcsc.policy": (USR / POLICY).read_text().replace("</action>", owner + "</action>")}


def command(etc, *words):
    """Runs a program of Debian 13 with that folder as its /etc, and with the rig's private /run."""
    return ["bwrap", "--unshare-user", "--uid", "1000", "--gid", "1000", "--die-with-parent",
            "--clearenv", "--ro-bind", USR, "/usr", "--ro-bind", etc, "/etc",
            "--ro-bind", etc / "pcsc.policy", f"/usr/{POLICY}",
            "--symlink", "usr/lib", "/lib", "--symlink", "usr/lib64", "/lib64",
            "--bind", "/run", "/run", "--bind", "/proc", "/proc", "--dev", "/dev", "--", *words]
