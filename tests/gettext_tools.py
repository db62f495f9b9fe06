#!/usr/bin/env python3
"""Take the reference world's PO file through gettext's own programs.

    gettext_tools.py [ORACLE]
"""
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
ORACLE = Path(sys.argv.pop(1) if len(sys.argv) > 1 else CHECKOUT / "target/debug/oracle").resolve()
PO = "content/locales/de.po"


class RoundTrip(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name in ["assets", "content", "proto", "src"]:
            shutil.copytree(CHECKOUT / name, self.folder / name)
        shutil.copy(CHECKOUT / "oracle.toml", self.folder)

    def call(self, *command):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def replace(self, file, old, new):
        text = (self.folder / file).read_text()
        self.assertIn(old, text)
        (self.folder / file).write_text(text.replace(old, new))

    def rewrap(self):
        german = self.call(ORACLE, "export", "json", "--locale", "de")
        for tool in [["msgcat", "--width=30", "--sort-by-file", PO], ["msgcat", "--no-wrap", PO], ["msgmerge", PO, PO]]:
            (self.folder / PO).write_text(self.call(*tool))
            self.call(ORACLE, "export", "po", "--check")
            self.assertEqual(self.call(ORACLE, "export", "json", "--locale", "de"), german)

    def test_rewrapping_changes_nothing(self):
        self.call("msgfmt", "--check", "-o", "de.mo", PO)
        self.rewrap()

    def test_edits_lose_nothing(self):
        self.replace(PO, 'msgctxt "items/acorn/name"', '# Not "Nuss".\nmsgctxt "items/acorn/name"')
        self.replace("content/items/supplies/acorn.mdx", "name: Acorn", "name: 'Sweet \"Acorn\" \\ é'")
        self.replace("content/prefabs/enemies/boss_slime.mdx", "displayName: The Old Brine", "displayName: Brine")
        tools = self.folder / "content/items/tools"
        (tools / "iron-pickaxe.mdx").rename(tools / "iron pick.mdx")
        self.replace("content/prices.csv", "iron-pickaxe,", "iron pick,")
        self.call(ORACLE, "export", "po")
        self.replace("content/prefabs/enemies/boss_slime.mdx", "displayName: Brine\n", "")
        self.call(ORACLE, "export", "po")
        self.call("msgfmt", "--check", "-o", "de.mo", PO)
        fuzzy = self.call("msgattrib", "--only-fuzzy", "--no-obsolete", PO)
        for line in ['# Not "Nuss".', '#| msgid "Acorn"', 'msgstr "Eichel"']:
            self.assertIn(line, fuzzy)
        self.assertIn("Die Alte Lake", self.call("msgattrib", "--only-obsolete", PO))
        self.assertIn("Eisenspitzhacke", self.call(ORACLE, "show", "items/iron pick", "--locale", "de"))
        self.rewrap()


if __name__ == "__main__":
    unittest.main()
