"""interact-cards against the real pcscd and vsmartcard's virtual reader. Run it with in-card-rig."""
import os
import pathlib
import plistlib
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import unittest

import polkit_rig
from bridges import SERVERS, BridgeTest
from harness import BIN, actions
from manual import samples
from rpc_client import TIMEOUT
from smart_cards import (DONE, FIRST_PORT, GET_UID, NFC_KEY, RESET, TAG, USB_KEY, Card,
                         OtherProgram)

HERE = pathlib.Path(__file__).parent
PCSCD = SERVERS / "usr/sbin/pcscd"
DRIVER = SERVERS / "usr/lib/pcsc/drivers/serial/libifdvpcd.so"
SOCKET = pathlib.Path("/run/pcscd/pcscd.comm")
READERS = ["virtual-pcd-00-00", "virtual-pcd-00-01"]
FOLLOWING = "following the readers of pcscd"
ABSENT = "pcscd is not running; trying again"
ADVICE = "polkit allows that only in an active local session, unless you add the rule from cards.md"
SAM, KIM = "04a1b2c3d4e580", "deadbeef"
SELECT = bytes.fromhex("00a4040002d276")


def setUpModule():
    assert os.environ.get("CARD_RIG"), "outside in-card-rig, this would use the system's pcscd"


def reader_config(driver, port=FIRST_PORT, name="Virtual PCD"):
    return f'FRIENDLYNAME "{name}"\nDEVICENAME /dev/null:{port:#x}\nLIBPATH {driver}\nCHANNELID {port:#x}\n'


class CardTest(BridgeTest):
    program = "interact-cards"

    def setUp(self):
        super().setUp()
        self.open_game()

    def open_game(self):
        self.game = self.open(clock="real", players=2, script=actions(coin="button", jump="button"),
                              bindings="[insertable]\ncoin = present\n[keyboard]\njump = space")
        self.game.call("path.watch", paths=["/dev/insertable"])

    def spawn_pcscd(self, readers):
        config = self.write("reader.conf", readers)
        shutil.rmtree(SOCKET.parent, ignore_errors=True)
        self.pcscd = self.spawn([PCSCD, "--foreground", "--config", config.parent],
                                stdout=subprocess.DEVNULL)

    def start_pcscd(self, readers=reader_config(DRIVER)):
        self.spawn_pcscd(readers)
        self.wait_for(SOCKET.exists)

    def start(self, settings=None):
        self.start_pcscd()
        self.start_bridge(settings)
        self.expect_readers(READERS)

    def expect_readers(self, ids):
        self.wait_until_equal(lambda: sorted(device["device"] for device in self.game.call(
            "device.list") if device["class"] == "insertable"), ids)

    def insert(self, atr=TAG, uid=SAM, slot=0, status=DONE):
        connection = socket.create_connection(("127.0.0.1", FIRST_PORT + slot))
        card = Card(atr, bytes.fromhex(uid) + status, connection)
        self.addCleanup(card.take_out)
        return card

    def expect(self, present, card_id):
        self.wait_until_equal(lambda: [self.game.get(f"/dev/insertable/input/{name}")
                                       for name in ("present", "id")], [present, card_id])

    def other_program(self):
        other = OtherProgram()
        self.addCleanup(other.close)
        return other


class Cards(CardTest):
    def test_a_tag_comes_with_its_id_in_one_step_and_goes(self):
        self.start()
        for uid in SAM, KIM:
            card = self.insert(uid=uid)
            self.expect(True, uid)
            card.take_out()
            self.expect(False, "")
            self.assertEqual(card.commands(), [GET_UID])
        self.assertEqual([change["values"]["/dev/insertable/input/id"]
                          for change in self.game.changes("/action/coin")], [SAM, "", KIM, ""])
        self.assertEqual((self.game.get("/active-dev"), self.game.events("player.joined")), ("", []))
        self.assertEqual(self.log(), [FOLLOWING])

    def test_a_card_without_a_lasting_uid_goes_by_its_answer_to_reset(self):
        self.start()
        for uid, status in ("08123456", DONE), ("", b"\x6a\x81"), ("ab" * 200, DONE):
            card = self.insert(NFC_KEY, uid, status=status)
            self.expect(True, "atr-" + NFC_KEY.hex())
            card.take_out()
            self.expect(False, "")

    def test_a_key_on_usb_has_an_id_but_is_no_coin(self):
        # Given a host, the driver connects to a card for each slot, which is there from the start.
        port = FIRST_PORT + 100
        slots = [self.enterContext(socket.create_server(("127.0.0.1", port + n))) for n in (0, 1)]
        config = reader_config(self.write("copy.so", DRIVER.read_bytes()), port, "Key")
        self.spawn_pcscd(reader_config(DRIVER) + config.replace("/dev/null", "127.0.0.1"))
        for slot in slots:
            slot.settimeout(TIMEOUT)
            key = Card(USB_KEY, DONE, slot.accept()[0])
            self.addCleanup(key.take_out)
        self.wait_for(SOCKET.exists)
        self.start_bridge()
        self.expect(False, "atr-" + USB_KEY.hex())
        self.insert()
        self.expect(True, SAM)
        self.assertEqual(self.game.values("/action/coin"), [True])
        self.assertEqual(key.commands(), [])

    def test_a_card_with_contacts_is_sent_nothing_and_hides_no_tag(self):
        self.start()
        key = self.insert(USB_KEY)
        self.expect(True, "atr-" + USB_KEY.hex())
        self.insert(slot=1)
        self.expect(True, SAM)
        self.assertEqual(self.other_program().connect(OtherProgram.EXCLUSIVE), 0)
        self.assertEqual(key.commands(), [])

    def test_a_card_in_use_is_left_alone_until_it_is_free(self):
        self.start_pcscd()
        for mode in OtherProgram.EXCLUSIVE, OtherProgram.SHARED:
            key, other = self.insert(NFC_KEY), self.other_program()
            self.wait_for(lambda: other.connect(mode) == 0)
            self.assertEqual(other.transmit(SELECT), 0)
            self.start_bridge()
            self.expect(True, "")
            self.assertEqual(other.transmit(SELECT), 0)
            self.assertEqual(key.commands(), [SELECT] * 2)
            self.assertEqual(other.disconnect(), 0)
            self.expect(True, SAM)
            self.assertEqual(other.connect(OtherProgram.EXCLUSIVE), 0)
            self.assertNotIn(RESET, key.heard)
            self.assertEqual(other.disconnect(), 0)
            key.take_out()
            self.expect(False, "")
            self.stop_bridge(self.bridge)

    def test_the_most_readers_that_pcscd_takes_all_work(self):
        # Each copy of the driver has two slots, which are two readers.
        self.start_pcscd("".join(
            reader_config(self.write("copy.so", DRIVER.read_bytes()), FIRST_PORT + 2 * copy, f"Copy{copy}")
            for copy in range(8)))
        self.start_bridge()
        self.wait_until_equal(lambda: len(self.game.call("device.list")), 16)
        self.insert(slot=15)
        self.expect(True, SAM)
        self.assertEqual(self.log(), [FOLLOWING])

    def install_usb_driver(self):
        bundle = pathlib.Path("/usr/lib/pcsc/drivers/virtual.bundle/Contents")
        self.addCleanup(shutil.rmtree, bundle.parent.parent)
        self.write("Info.plist", plistlib.dumps({
            "CFBundleExecutable": "usb.so", "CFBundleName": "virtual", "ifdVendorID": ["0x1234"],
            "ifdProductID": ["0x5678"], "ifdFriendlyName": ["Virtual PCD"]}), bundle)
        (bundle / "Linux").mkdir()
        (bundle / "libifdvpcd.so.0").symlink_to(DRIVER)
        subprocess.run(["cc", "-shared", "-fPIC", "-I/usr/include/PCSC", "-o", bundle / "Linux/usb.so",
                        HERE / "pluggable_reader.c", DRIVER, f"-Wl,-rpath,{bundle}"], check=True)

    def test_a_reader_is_plugged_in_and_pulled_out(self):
        self.install_usb_driver()
        shutil.rmtree(SOCKET.parent, ignore_errors=True)
        port = self.enterContext(subprocess.Popen(
            ["umockdev-wrapper", sys.executable, HERE / "usb_port.py", PCSCD, "--foreground",
             "--config", self.scratch()], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, bufsize=0))
        self.wait_for(SOCKET.exists)
        self.start_bridge()
        self.wait_for_log(FOLLOWING)
        for _ in range(2):
            port.stdin.write(b"add\n")
            self.expect_readers(READERS)
            card = self.insert()
            self.expect(True, SAM)
            port.stdin.write(b"remove\n")
            self.expect_readers([])
            self.expect(False, "")
            card.take_out()
        self.assertEqual(self.log(), [FOLLOWING])


class Trouble(CardTest):
    def test_pcscd_may_be_absent_and_start_again(self):
        shutil.rmtree(SOCKET.parent, ignore_errors=True)
        self.start_bridge()
        self.wait_for_log(ABSENT)
        self.assert_a_pad_works()
        for end in signal.SIGKILL, signal.SIGTERM:
            self.start_pcscd()
            self.expect_readers(READERS)
            self.insert()
            self.expect(True, SAM)
            self.pcscd.send_signal(end)
            self.pcscd.wait(TIMEOUT)
            self.expect_readers([])
            self.expect(False, "")
        self.assertEqual(self.log(), [ABSENT, FOLLOWING])

    def test_a_frozen_pcscd_gives_one_message_and_holds_up_nothing(self):
        self.start()
        self.insert()
        self.expect(True, SAM)
        self.pcscd.send_signal(signal.SIGSTOP)
        self.assert_a_pad_works()
        self.wait_for_log(FOLLOWING, "pcscd does not answer; trying again")
        self.expect(False, "")
        self.pcscd.send_signal(signal.SIGCONT)
        self.expect(True, SAM)
        self.pcscd.send_signal(signal.SIGSTOP)
        self.stop_bridge(self.bridge)

    def test_a_pcscd_that_dies_with_a_request_unread_is_not_taken_for_polkit(self):
        self.start()
        self.pcscd.send_signal(signal.SIGSTOP)
        silent = "pcscd does not answer; trying again"
        self.wait_for_log(FOLLOWING, silent)
        self.pcscd.kill()
        self.wait_for_log(FOLLOWING, silent, ABSENT)

    def test_a_reader_whose_driver_fails_is_no_device_and_keeps_nothing_busy(self):
        self.start_pcscd(reader_config(self.write("broken.so", "no library")))
        self.start_bridge()
        self.wait_for_log(FOLLOWING)
        self.bridge_settles()
        self.expect_readers([])

    def test_junk_in_place_of_pcscd_gives_one_message(self):
        shutil.rmtree(SOCKET.parent, ignore_errors=True)
        SOCKET.parent.mkdir()
        with socket.socket(socket.AF_UNIX) as server:
            server.bind(str(SOCKET))
            server.settimeout(TIMEOUT)
            server.listen()
            self.start_bridge()
            for _ in range(3):
                with server.accept()[0] as connection:
                    connection.recv(100)
                    connection.sendall(b"junk" * 100)
                    self.assert_a_pad_works()
            self.assertRegex("\n".join(self.log()), r"\Apcscd has failed \(.*\); trying again\Z")

    def test_a_card_is_still_there_after_the_service_starts_again(self):
        self.start()
        self.insert()
        self.expect(True, SAM)
        self.restart_daemon()
        self.open_game()
        self.expect(True, SAM)


class Polkit(CardTest):
    def setUp(self):
        super().setUp()
        self.etc = self.scratch()
        for name, text in polkit_rig.etc_files().items():
            self.write(name, text, self.etc)
        self.write("driver.so", DRIVER.read_bytes(), self.etc)
        self.write("readers/reader.conf", reader_config("/etc/driver.so"), self.etc)
        (self.rule,) = samples("cards.md", "js")

    def start_servers(self, rule):
        """polkit has read this rule once it answers. A later one takes effect at some later time."""
        self.set_rule(rule)
        bus = pathlib.Path(polkit_rig.BUS_SOCKET)
        for folder in bus.parent, SOCKET.parent:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
        self.start_program("/usr/bin/dbus-daemon", "--nofork", "--config-file", "/etc/bus.conf")
        self.wait_for(bus.exists)
        polkit_log = self.start_program("/usr/lib/polkit-1/polkitd", "--log-level=debug")
        self.wait_for(lambda: "Acquired the name" in polkit_log.read_text())
        self.pcscd_log = self.start_program("/usr/sbin/pcscd", "--foreground", "--config", "/etc/readers")
        self.wait_for(SOCKET.exists)

    def start_program(self, *words):
        """Returns the path of its log."""
        path = self.scratch() / "log"
        with open(path, "wb") as log:
            self.spawn(polkit_rig.command(self.etc, *words), stdout=log, stderr=log)
        return path

    def set_rule(self, text):
        self.write("polkit-1/rules.d/50-interact-cards.rules", text, self.etc)

    def start_bridge_with_newer_library(self):
        words = shlex.join(map(str, [polkit_rig.WITH_LIBRARIES, BIN / self.program]))
        script = self.write("bridge", f"#!/bin/sh\nexec {words}\n")
        script.chmod(0o700)
        self.start_bridge(program=script)

    def refusals(self, action):
        return self.pcscd_log.read_text().count(f"NOT authorized for action: {action}")

    def test_a_user_without_a_session_is_told_once_and_gets_in_with_the_manuals_rule(self):
        self.start_servers("")
        self.start_bridge_with_newer_library()
        self.wait_for(lambda: self.refusals("access_pcsc") >= 3)
        self.set_rule(self.rule)
        self.expect_readers(READERS)
        self.insert()
        self.expect(True, SAM)
        self.wait_for_log(f"pcscd refuses access: {ADVICE}; trying again", FOLLOWING)

    def test_a_forbidden_card_is_there_without_an_id_until_it_is_allowed(self):
        self.start_servers(self.rule.replace("access_card", "access_pcsc"))
        self.start_bridge_with_newer_library()
        self.expect_readers(READERS)
        card = self.insert()
        self.expect(True, "")
        self.assertEqual(card.commands(), [])
        self.set_rule(self.rule)
        self.wait_for(lambda: self.game.get("/dev/insertable/input/id") == SAM)
        self.assertEqual(self.log(), [
            FOLLOWING, f"pcscd refuses access to the card in {READERS[0]}, so it has no id: {ADVICE}"])

    def test_a_library_of_another_version_than_pcscd_is_named(self):
        self.start_servers(self.rule)
        self.start_bridge()
        self.wait_for_log("pcscd and libpcsclite differ in version: after an upgrade, restart pcscd "
                          "and interact-cards; trying again")


class Profiles(CardTest):
    def setUp(self):
        super().setUp()
        self.write("profiles/sam/user.ini", "[keyboard]\njump = j", self.daemon.settings)

    def set_rules(self, text):
        self.write("interactd.ini", text, self.daemon.settings)

    def expect_profiles(self, *names):
        self.wait_until_equal(lambda: [row["profile"] for row in self.game.call("player.list")],
                              list(names))

    def test_the_manuals_card_brings_a_profile_while_it_is_in(self):
        self.start()
        card = self.insert()
        self.expect(True, SAM)
        self.assertIn(SAM, self.ctl("get", "/dev/insertable/input/id").stdout)
        self.set_rules(samples("cards.md", "ini")[0])
        self.wait_until_equal(lambda: self.game.get("/action/jump/prompt"), "J")
        self.expect_profiles("sam", "player2")
        card.take_out()
        self.wait_until_equal(lambda: self.game.get("/action/jump/prompt"), "Space")
        self.game.call("session.focus", focused=False)
        self.insert()
        self.expect_profiles("sam", "player2")
        self.open_game()
        self.expect_profiles("sam", "player2")

    def test_the_player_is_the_readers_unless_the_card_has_one(self):
        self.set_rules(f"[device sam]\nmatch = {SAM.upper()}\nprofile = sam\n"
                       f"[device kim]\nmatch = {KIM}\nprofile = kim\nplayer = 1\n")
        self.start()
        self.ctl("assign", READERS[1], 2)
        for uid, profiles in (SAM, ["player1", "sam"]), (KIM, ["kim", "player2"]):
            card = self.insert(uid=uid, slot=1)
            self.expect_profiles(*profiles)
            card.take_out()
            self.expect_profiles("player1", "player2")

    def test_a_tap_lasts_until_the_next_with_keep_id(self):
        self.set_rules(samples("cards.md", "ini")[0])
        self.start(samples("cards.md", "ini")[1])
        for uid, profile in (SAM, "sam"), (KIM, "player1"):
            card = self.insert(uid=uid)
            self.expect(True, uid)
            card.take_out()
            self.expect(False, uid)
            self.expect_profiles(profile, "player2")


if __name__ == "__main__":
    unittest.main()
