"""Saving, forgetting and undoing the mapping of a pad."""
import unittest

from harness import DaemonTest

GUID, PLAIN_GUID = "0300abcd790000000600000010010000", "03000000790000000600000010010000"
OTHER = "03000000010000000200000001000000,Other,a:b5,\r\n"
TAIL = "hint:INTERACT_TAUGHT:=1,platform:Linux,"


class Mappings(DaemonTest):
    def setUp(self):
        super().setUp()
        self.client = self.connect()
        self.file = self.daemon.settings / "gamecontrollerdb.txt"

    def text(self):
        return self.file.read_bytes().decode()

    def save(self, name="Pad", **controls):
        return self.client.call("mapping.save", guid=GUID, name=name, controls=controls)

    def test_a_save_replaces_only_the_models_line_for_linux(self):
        kept = f"\ufeff# mine\r\n{GUID},Theirs,a:b0, Platform: Windows,\r\n"
        before = f"{kept}  {GUID.upper()} ,Old,a:b0\r\n{OTHER.strip()}"
        self.write(self.file, before)
        self.assertEqual([line["value"] for line in self.save(a="b2")["removed"]], ["Old,a:b0"])
        self.assertEqual(self.text(), f"{kept}{OTHER}{GUID},Pad,a:b2,{TAIL}\r\n")
        self.assertIn(f"  {GUID},Old,a:b0\n", self.ctl("undo").stdout)
        self.assertEqual(self.text(), before)

    def test_an_undo_keeps_what_was_edited_since(self):
        self.save(a="b1")
        self.save(a="b2")
        self.write(self.file, OTHER + self.text())
        self.ctl("undo")
        self.assertEqual(self.text(), f"{OTHER}{GUID},Pad,a:b1,{TAIL}\r\n")

    def test_a_devices_name_stays_a_name(self):
        self.save("Pad,b:b9\nplatform:Windows", a="b0")
        self.assertEqual(self.text(), f"{GUID},Pad b b9 platform Windows,a:b0,{TAIL}\n")
        self.ctl("check", self.file)

    def test_forgetting_takes_the_wizards_line_and_then_one_written_by_hand(self):
        self.write(self.file, f"{PLAIN_GUID},By hand,a:b0\n")
        self.save(a="b1")
        self.ctl("map", "--forget", GUID)
        self.assertEqual(self.text(), f"{PLAIN_GUID},By hand,a:b0\n")
        self.ctl("map", "--forget", GUID)
        self.assertEqual(self.text(), "")
        self.assertIn("has no mapping", self.ctl("map", "--forget", GUID, status=1).stderr)

    def test_mistakes_are_named_and_save_nothing(self):
        for guid, controls, cause in [("12", {"a": "b0"}, "hexadecimal"),
                                      (GUID, {}, "at least one"),
                                      (GUID, {"jump": "b0"}, "no part of a pad"),
                                      (GUID, {"a": "b0,b:b1"}, "needs a control"),
                                      (GUID, {"a": 3}, "needs a control")]:
            self.assertIn(cause, str(self.refusal(self.client, "mapping.save", guid=guid,
                                                  controls=controls)))
        self.assertFalse(self.file.exists())
        self.assertIn("no pad or joystick is plugged in", self.ctl("map", status=1).stderr)
        self.client.add("keyboard", "keys", shared=True)
        self.assertIn("has no mapping", self.ctl("map", "keys", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
