"""The pages of the manual, and their fenced blocks."""
import dataclasses
import re

from harness import SOURCE

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").rglob("*.md"))]
MAN_PAGES = sorted((SOURCE / "docs/man").glob("*.scd"))

FENCED = re.compile(r"^(?:<!-- run by (?P<runner>\S+) -->\n+)?(?P<indent>[ >]*)(?P<fence>```+|~~~+)"
                    r"(?P<kind>.*)\n(?P<text>(?:.*\n)*?)(?:(?P=indent)(?P=fence)$|\Z)", flags=re.M)


@dataclasses.dataclass
class Block:
    line: int
    kind: str
    text: str
    runner: str  # the test that a comment above it names, for a block that needs a rig


def blocks_in(text):
    return [Block(text.count("\n", 0, found.start("fence")) + 1, found["kind"].strip(),
                  re.sub(f"(?m)^{found['indent']}", "", found["text"]), found["runner"])
            for found in FENCED.finditer(text)]


def page(name):
    """No two pages have one name, whatever their folders."""
    (path,) = [path for path in PAGES + MAN_PAGES if path.name == name]
    return path.read_text()


def samples(name, kind):
    found = [block.text for block in blocks_in(page(name)) if block.kind == kind]
    assert found
    return found
