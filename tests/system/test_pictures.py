"""Whatever icon the service names has a picture, and the build has written its SVG file."""
import re
import unittest
from xml.etree import ElementTree

from harness import BUILD, SOURCE, DaemonTest

FILES = {path.stem: path for path in (BUILD / "share/interact/icons").glob("*.svg")}
LAYOUTS = [path.stem for path in (SOURCE / "config/layouts").glob("*.ini")]


def names_in(picture):
    return re.findall(r"([a-z-]+)(?::.[^;]*)?(?:;|$)", picture)


class Pictures(DaemonTest):
    def pictures(self, client, **parameters):
        return [item[key] for item in client.call("input.list", **parameters)
                for key in ("picture", "negative_picture", "positive_picture") if key in item]

    def test_every_name_has_a_file_and_every_file_a_use(self):
        tool = self.open()
        pictures = []
        for item in tool.call("class.list"):
            pictures += self.pictures(tool, **{"class": item["class"]})
        for layout in LAYOUTS:
            tool.add("gamepad", layout, layout=layout)
            pictures += self.pictures(tool, device=layout)
        names = {name for picture in pictures for name in names_in(picture)}
        self.assertEqual(names | {"press", "and", "then"}, set(FILES))

    def test_the_files_are_svg_with_nothing_but_paths(self):
        for name, path in FILES.items():
            root = ElementTree.parse(path).getroot()
            self.assertEqual(root.tag, "{http://www.w3.org/2000/svg}svg", name)
            self.assertEqual({child.tag for child in root}, {"{http://www.w3.org/2000/svg}path"}, name)

    def test_a_key_shows_its_latin_letter_where_the_icons_lack_its_alphabet(self):
        for layout, picture in ("fr", "key:Q"), ("ru", "key:Ф"), ("il", "key:A"), ("th", "key:A"):
            game = self.open()
            game.add("keyboard", layout=layout)
            self.assertEqual(game.get("/dev/keyboard/input/a/picture"), picture)


if __name__ == "__main__":
    unittest.main()
