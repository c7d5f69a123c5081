"""Every method does what its declaration says, and the declarations are complete."""
import re
import unittest

from harness import SOURCE, DaemonTest
from rpc_client import Refusal

GOOD = {"boolean": True, "integer": 2, "player": 1, "number": 1, "text": "a", "file_name": "a", "list": [],
        "texts": [], "map": {}, "other": 1}
BAD = {"boolean": 1, "integer": 1 << 40, "player": 3, "number": "1", "choice": "no such word", "text": 1,
       "file_name": "../a", "list": {}, "texts": [1], "map": []}


def good_value(parameter):
    return parameter["choices"][0] if "choices" in parameter else GOOD[parameter["type"]]


def required_of(method):
    return {parameter["name"]: good_value(parameter) for parameter in method["parameters"]
            if parameter["required"]}


class Declarations(DaemonTest):
    def setUp(self):
        super().setUp()
        self.methods = self.connect().call("method.list")
        self.game = self.open(stock="menu", players=2)

    def test_each_declared_method_has_a_handler_and_each_handler_is_declared(self):
        def found(pattern, files):
            return sorted(name for path in SOURCE.glob(files) for name in re.findall(pattern, path.read_text()))

        listed = sorted(method["method"] for method in self.methods)
        self.assertEqual(listed, found(r'\.name = "([\w.]+)"', "client/common/protocol/*_calls.c"))
        self.assertEqual(listed, found(r'\{"([\w.]+)", [a-z_]+\}', "daemon/**/*_methods.c"))

    def test_a_method_that_needs_a_session_says_so(self):
        client = self.connect()
        for method in self.methods:
            with self.subTest(method["method"]):
                refusal = self.refusal(client, method["method"], no_such_parameter=1)
                self.assertEqual(refusal.code, "no_session" if method["needs_session"] else "invalid")

    def test_a_missing_parameter_is_named(self):
        for method in self.methods:
            for name in required_of(method):
                with self.subTest(method=method["method"], parameter=name):
                    refusal = self.refusal(self.game, method["method"], **{**required_of(method), name: None})
                    self.assertEqual(refusal.message, f'the parameter "{name}" is missing')

    def test_a_parameter_of_another_form_is_named(self):
        for method in self.methods:
            for parameter in method["parameters"]:
                if parameter["type"] == "other":
                    continue
                with self.subTest(method=method["method"], parameter=parameter["name"]):
                    given = {**required_of(method), parameter["name"]: BAD[parameter["type"]]}
                    refusal = self.refusal(self.game, method["method"], **given)
                    self.assertRegex(refusal.message, f'^"{parameter["name"]}" must be ')

    def test_each_handler_knows_every_declared_choice(self):
        for method in self.methods:
            for parameter in method["parameters"]:
                for choice in parameter.get("choices", []):
                    client = self.open(stock="menu") if method["needs_session"] else self.connect()
                    try:
                        client.call(method["method"], **{**required_of(method), parameter["name"]: choice})
                    except Refusal as refusal:
                        self.assertNotIn("must be one of", refusal.message)
                    self.assertIn("only_pointing", client.call("ping"))
                    client.close()


if __name__ == "__main__":
    unittest.main()
