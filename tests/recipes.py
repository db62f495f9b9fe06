#!/usr/bin/env python3
"""Follow each recipe of docs/recipes.md in a new game, with the `oracle` of target/debug."""
import os
import re
import tempfile
import unittest
from pathlib import Path

import tutorial
from outside import CHECKOUT, ENVIRONMENT

PAGE = (CHECKOUT / "docs/recipes.md").read_text(encoding="utf-8")
START, *RECIPES = re.split(r"^## ", PAGE, flags=re.MULTILINE)
WITH_ORACLE = {**ENVIRONMENT, "PATH": f"{CHECKOUT / 'target/debug'}{os.pathsep}{os.environ['PATH']}"}


class Recipes(unittest.TestCase):
    def follow(self, text):
        self.assertIn("```text", text)
        with tempfile.TemporaryDirectory() as folder:
            tutorial.follow(START + text, Path(folder), WITH_ORACLE)

    def test_each_alone(self):
        for recipe in RECIPES:
            with self.subTest(recipe.splitlines()[0]):
                self.follow(recipe)

    def test_all_in_one_game(self):
        self.follow("".join(RECIPES))

    def test_the_client_does_not_hold_the_answer(self):
        self.follow(next(recipe for recipe in RECIPES if recipe.startswith("A client and a server")))
        programs = Path(ENVIRONMENT["CARGO_TARGET_DIR"]) / "debug/examples"
        holders = [name for name in ["client", "server"] if b"harpsichord" in (programs / name).read_bytes()]
        self.assertEqual(holders, ["server"])

    def test_the_text_names_each_file(self):
        # A reader does not see the name that a block carries.
        files = re.findall(r"((?:.+\n)+)\n```\w+ (?:create|extend) (.+)", PAGE)
        self.assertEqual(len(files), len(re.findall(r"```\w+ (?:create|extend) ", PAGE)))
        for paragraph, name in files:
            self.assertIn(f"`{name}`", paragraph)


if __name__ == "__main__":
    unittest.main()
