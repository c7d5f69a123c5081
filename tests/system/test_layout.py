"""The code keeps the shape that docs/contributors/architecture.md draws."""
import collections
import graphlib
import json
import os
import pathlib
import re
import shlex
import subprocess
import unittest

from harness import BUILD, SOURCE, Test

LAYERS = ["client", "backends", "daemon"]

# The core may include these, and what is ours.
PORTABLE_HEADERS = set("""
    assert.h cglm/struct.h errno.h float.h fnmatch.h immintrin.h inttypes.h jansson.h lauxlib.h limits.h
    linux/input-event-codes.h locale.h lua.h lualib.h math.h stdarg.h stdatomic.h stdbool.h stddef.h
    stdint.h stdio.h stdlib.h string.h sys/queue.h sys/types.h xmmintrin.h
""".split())

FOLLOW_THE_LOCALE = {"__ctype_b_loc", "__ctype_tolower_loc", "__ctype_toupper_loc", "tolower", "toupper",
                     "strcasecmp", "strncasecmp", "strcasestr", "strtod", "strtof", "atof", "strcoll"}


def sources(*folders, pattern="*.[ch]"):
    return [path.relative_to(SOURCE) for folder in folders for path in (SOURCE / folder).rglob(pattern)]


def is_core(path):
    # This file mirrors Lua's matcher, and runs only inside a script's call, in the "C" locale.
    if path.name == "pattern_cost.c":
        return False
    return path.parts[0] == "daemon" and path.parts[1] not in ("host", "embedded", "main.c")


def read_symbols():
    """Returns the files that define each symbol, and the symbols that each file uses."""
    source_of = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        compiled = pathlib.Path(entry["directory"], words[words.index("-o") + 1])
        source = pathlib.Path(os.path.relpath(entry["file"], SOURCE))
        if source.parts[0] in LAYERS and compiled.exists():
            source_of[str(compiled)] = source

    definers, uses = collections.defaultdict(set), collections.defaultdict(set)
    listing = subprocess.check_output(["nm", "--extern-only", "--print-file-name", *source_of], text=True)
    for line in listing.splitlines():
        compiled, _, entry = line.rpartition(":")
        kind, symbol = entry.split()[-2:]
        if kind in "Uw":
            uses[source_of[compiled]].add(symbol)
        else:
            definers[symbol].add(source_of[compiled])
    return definers, uses


def nearest(source, candidates):
    """Several programs may each have a function of one name."""
    return max(sorted(candidates), key=lambda path: len(os.path.commonprefix([source.parts, path.parts])))


class Symbols(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.definers, cls.uses = read_symbols()

    def test_no_files_depend_on_each_other_in_a_circle(self):
        graph = {source: {nearest(source, self.definers[symbol]) for symbol in symbols if self.definers[symbol]}
                 for source, symbols in self.uses.items()}
        self.assertGreater(sum(map(len, graph.values())), 1000)
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            self.fail(" is used by ".join(map(str, error.args[1])))

    def test_the_core_calls_nothing_that_follows_the_locale(self):
        core = {source: symbols for source, symbols in self.uses.items() if is_core(source)}
        self.assertGreater(len(core), 100)
        self.assertEqual({str(source): symbols & FOLLOW_THE_LOCALE for source, symbols in core.items()
                          if symbols & FOLLOW_THE_LOCALE}, {})


class Files(Test):
    def test_each_suite_runs_its_tests_when_ctest_starts_it(self):
        suites = sources("tests/system", "tests/rigs", pattern="test_*.py")
        self.assertGreater(len(suites), 50)
        self.assertEqual([str(path) for path in suites
                          if not re.search(r"^ +unittest\.main\(", (SOURCE / path).read_text(), re.M)], [])

    def test_the_core_includes_nothing_of_the_operating_system(self):
        included = {(str(path), header) for path in filter(is_core, sources("daemon"))
                    for header in re.findall(r"#include <(.*)>", (SOURCE / path).read_text())}
        self.assertGreater(len(included), 100)
        self.assertEqual({pair for pair in included if pair[1] not in PORTABLE_HEADERS}, set())

    def test_every_header_says_what_it_is_for(self):
        headers = sources(*LAYERS, pattern="*.h")
        self.assertGreater(len(headers), 100)
        self.assertEqual([str(path) for path in headers if not (SOURCE / path).read_text().startswith("/*")], [])

    def check_includes(self, text):
        folder = self.scratch()
        self.write("used/used.h", "", folder)
        self.write("other/other.h", "", folder)
        self.write("own/own.h", text, folder)
        source = self.write("own/own.c", '#include "own.h"', folder)
        return subprocess.run(["cmake", "-Dtarget=own", f"-Dfiles={source}", f"-Dallowed_folders={folder}/used",
                               "-P", SOURCE / "config/cmake/check_includes.cmake"], text=True, capture_output=True)

    def test_the_build_refuses_a_header_of_a_module_that_is_not_named(self):
        self.assertEqual(self.check_includes('#include "used.h"').returncode, 0)
        for header in "other.h", "../other/other.h":
            done = self.check_includes(f'#include "{header}"')
            self.assertEqual(done.returncode, 1)
            self.assertIn(f"own.h includes {header}", " ".join(done.stderr.split()))


if __name__ == "__main__":
    unittest.main()
