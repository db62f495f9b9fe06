#!/usr/bin/env python3
"""Build an outside game with Cargo, edit it, and see what is rebuilt and what it prints."""
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from outside import CHECKOUT, ENVIRONMENT, write


class Game(unittest.TestCase):
    def make(self, records):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())) / "a game é"
        subprocess.run([sys.executable, CHECKOUT / "tests/make_project.py", self.root, "--records", str(records), "--crates", CHECKOUT], check=True)
        shutil.copy(CHECKOUT / "Cargo.lock", self.root)

    def write(self, name, text):
        write(self.root / name, text)

    def replace(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        self.assertIn(old, text)
        self.write(name, text.replace(old, new, 1))

    def cargo(self, *arguments):
        return subprocess.run(["cargo", *arguments], cwd=self.root, env=ENVIRONMENT, capture_output=True, encoding="utf-8", check=False)

    def output(self):
        """What the game prints; and a second build must do nothing."""
        run = self.cargo("run")
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertNotIn("Compiling", self.cargo("build").stderr)
        return run.stdout.strip()

    def empty(self, *names):
        for name in names:
            path = self.root / name
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    def test_ten_thousand_records(self):
        self.make(10_000)
        self.assertEqual(self.output(), (self.root / "expected.txt").read_text(encoding="utf-8").strip())
        self.assertIn("[profile.dev.package]", self.cargo("build").stderr)

    def test_each_kind_of_input_regenerates(self):
        self.make(10)
        self.write("src/main.rs", """use outside_game::{components::Health, content::{items, prefabs}};
fn main() {
    let new = items::find("new").map(|id| (id.get().price(), id.get().spare_0()));
    println!("{new:?} {:?}", prefabs::PREFAB_0.get().component::<Health>().unwrap().current);
}""")
        self.assertEqual(self.output(), "None 1")
        self.write("content/items/deep/er/new.mdx", "---\nref: new\nprice: 3\n---\n")
        self.assertEqual(self.output(), "Some((3, None)) 1")
        self.replace("content/items/deep/er/new.mdx", "price: 3", "price: 4")
        self.assertEqual(self.output(), "Some((4, None)) 1")
        self.replace("oracle.toml", "[fields", '[fields."game.Item.spare_0"]\ndefault = 8\n\n[fields')
        self.assertEqual(self.output(), "Some((4, Some(8))) 1")
        self.replace("proto/game.proto", "uint32 price", "float price")
        self.assertEqual(self.output(), "Some((4.0, Some(8))) 1")
        self.replace("src/components.rs", "default = 1", "default = 6")
        self.assertEqual(self.output(), "Some((4.0, Some(8))) 6")
        self.empty("content/items/deep")
        self.assertEqual(self.output(), "None 6")

        self.replace("src/main.rs", "{new:?}", "{new:?}!")
        self.assertNotRegex(self.cargo("build", "-v").stderr, r"Running `[^`]*build-script-build")

    def test_defaults_that_appear_later_are_noticed(self):
        self.make(10)
        self.empty("content", "proto", "oracle.toml", "src/components.rs")
        self.write("src/lib.rs", "pub mod content { oracle_runtime::include_content!(); }")
        self.write("src/main.rs", 'fn main() { println!("{:?}", outside_game::content::prefabs::all()); }')
        self.assertEqual(self.output(), "[]")
        self.write("content/prefabs/bat.yaml", "{}")
        self.assertEqual(self.output(), "[prefabs/bat]")
        self.write("oracle.toml", 'tables.prefabs.exclude = ["**/bat.yaml"]')
        self.assertEqual(self.output(), "[]")
        self.write("proto/late.proto", "mesage")
        self.assertIn("proto/late.proto:1:1", self.cargo("build").stderr)
        self.empty("proto", "oracle.toml")
        self.assertEqual(self.output(), "[prefabs/bat]")

    def test_a_wrong_page_fails_the_build_with_each_error_once(self):
        self.make(10)
        self.write("content/items/wrong.mdx", "---\nref: wrong\npirce: 3\nrecipe: [{ item: itme-1 }]\n---\n")
        build = self.cargo("build")
        self.assertNotEqual(build.returncode, 0)
        for text in ["content/items/wrong.mdx:3:1", "3 | pirce: 3", "did you mean `price`?", "content/items/wrong.mdx:4:18", "did you mean `item-1`?"]:
            self.assertEqual(build.stderr.count(text), 1, build.stderr)
        self.assertNotIn("panicked", build.stderr)

    def test_a_warning_stays_text(self):
        self.make(10)
        self.write("content/x\ncargo::error=injected.yaml", "")
        build = self.cargo("build")
        self.assertEqual(build.returncode, 0, build.stderr)
        self.assertIn("warning[unclaimed-file]", build.stderr)
        self.assertNotIn("opt-level", build.stderr)


if __name__ == "__main__":
    unittest.main()
