#!/usr/bin/env python3
"""Install Pool Oracle as a user would, from Git and from archives, and use it outside the checkout."""
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import unittest
from pathlib import Path

import tutorial
from outside import CHECKOUT, ENVIRONMENT, write

CRATES = sorted(folder.name for folder in CHECKOUT.glob("oracle-*"))


class Installed(unittest.TestCase):
    """A folder of its own, whose `bin` leads the path."""

    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.environment = {**ENVIRONMENT, "PATH": f"{cls.home / 'bin'}{os.pathsep}{os.environ['PATH']}"}

    @classmethod
    def call(cls, *arguments, cwd="", status=0):
        run = subprocess.run(arguments, cwd=cls.home / cwd, env=cls.environment, capture_output=True, encoding="utf-8", check=False)
        assert run.returncode == status, f"{arguments}\n{run.stderr}"
        return run

    @classmethod
    def install(cls, *source):
        # Build scripts have no debug information either, so the games can use these dependencies.
        cls.call("cargo", "install", "--locked", "--debug", "--config", "profile.dev.debug=false", "--root", cls.home, *source)

    def play(self, name, *source):
        self.call(sys.executable, CHECKOUT / "tests/make_project.py", name, "--records", "200", *source)
        shutil.copy(CHECKOUT / "Cargo.lock", self.home / name)
        expected = (self.home / name / "expected.txt").read_text(encoding="utf-8")
        self.assertEqual(self.call("cargo", "run", cwd=name).stdout.strip(), expected.strip())
        self.assertEqual(self.call("oracle", "query", "--count", cwd=name).stdout, "40\n")


class FromGit(Installed):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        # The files as they are now, committed or not. Cargo keeps a clone for each URL, so this one is fixed.
        repository = CHECKOUT / "target/install.git"
        git = ["git", "--git-dir", repository, "--work-tree", CHECKOUT, "-c", "user.name=test", "-c", "user.email=test@example.com"]
        cls.call("git", "init", "--bare", repository)
        cls.call(*git, "add", "--all", CHECKOUT)
        cls.call(*git, "commit", "--allow-empty", "--no-gpg-sign", "--message", "Test")
        cls.url = repository.as_uri()
        # `cargo install` would take what it built from an earlier commit of this URL for current.
        cls.call("cargo", "clean", "--manifest-path", CHECKOUT / "Cargo.toml", *[f"--package={name}" for name in CRATES])
        cls.install("--git", cls.url, "oracle-cli")

    def test_the_tutorial(self):
        game = tutorial.follow((CHECKOUT / "docs/tutorial.md").read_text(encoding="utf-8"), self.home, self.environment)
        self.assertEqual((game / "Cargo.toml").read_text(encoding="utf-8").count(f'git = "{self.url}", rev = '), 3)
        self.assertEqual(json.loads((game / "content.json").read_bytes())["tables"]["shops"]["smithy"]["keeper"], "Brand")

    def test_a_game_builds_nothing_of_the_reference_world(self):
        self.play("game", "--git", self.url)
        packages = self.call("cargo", "tree", "--prefix", "none", cwd="game").stdout.splitlines()
        ours = {line.split()[0] for line in packages if self.url in line}
        self.assertEqual(ours, {"oracle-build", "oracle-core", "oracle-macros", "oracle-runtime", "oracle-schema", "oracle-syntax"})
        self.assertFalse({line.split()[0] for line in packages if line} & {"prost-build", "quick-xml"})

    def test_a_member_of_a_workspace_with_its_content_in_a_sibling_folder(self):
        write(self.home / "studio/Cargo.toml", '[workspace]\nresolver = "3"\n')
        self.call("oracle", "init", "studio/crates/data")
        shutil.copy(CHECKOUT / "Cargo.lock", self.home / "studio")
        member, pages = self.home / "studio/crates/data", self.home / "studio/the site"
        (member / "content").rename(pages)
        write(member / "oracle.toml", "content = '..\\..\\the site'\n[tables.items]\nmessage = 'game.Item'\n")
        self.assertIn("Iron Sword costs 120", self.call("cargo", "run", cwd="studio").stdout)
        self.assertNotIn("Compiling", self.call("cargo", "build", cwd="studio").stderr)
        write(pages / "items/iron-sword.mdx", "---\nname: Rusty Sword\nprice: 2\n---\n")
        self.assertIn("Rusty Sword costs 2", self.call("cargo", "run", cwd="studio").stdout)


class FromArchives(Installed):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        packages = [f"--package={name}" for name in CRATES]
        cls.call("cargo", "package", "--no-verify", "--allow-dirty", "--target-dir", cls.home / "made", *packages, cwd=CHECKOUT)
        patches = "[patch.crates-io]\n"
        for name in CRATES:
            (archive,) = (cls.home / "made/package").glob(f"{name}-*.crate")
            with tarfile.open(archive) as files:
                files.extractall(cls.home / "crates")
            (cls.home / "crates" / archive.stem).rename(cls.home / "crates" / name)
            patches += f"{name}.path = 'crates/{name}'\n"
        write(cls.home / ".cargo/config.toml", patches)
        # An archive's lock file has the other crates from a registry, and the patches change that.
        cls.call("cargo", "update", "--workspace", cwd="crates/oracle-cli")
        cls.install("--path", cls.home / "crates/oracle-cli")

    def test_a_game(self):
        self.play("game", "--crates", self.home / "crates")

    def test_the_bevy_plugin_in_a_game_of_the_oldest_edition(self):
        write(self.home / "old/Cargo.toml", '[package]\nname = "old"\nedition = "2018"\nresolver = "2"\n[dependencies]\n'
              'bevy_ecs = { version = "0.20", default-features = false }\n')
        write(self.home / "old/src/main.rs", "fn main() { _ = oracle_bevy::OraclePlugin::<old::content::Content>::new(); }")
        self.call("oracle", "init", "old", "--bevy", "--path", "crates")
        shutil.copy(CHECKOUT / "Cargo.lock", self.home / "old")
        self.assertNotIn("generated", self.call("cargo", "run", cwd="old").stderr)

    def test_a_runtime_of_another_version_is_named(self):
        for name in ["oracle-macros", "oracle-runtime", "oracle-schema"]:
            shutil.copytree(self.home / "crates" / name, self.home / "later" / name)
            manifest = self.home / "later" / name / "Cargo.toml"
            text = manifest.read_text(encoding="utf-8")
            version = tomllib.loads(text)["package"]["version"]
            text = re.sub(r"\[dependencies\.(oracle-\w+)]\n.*", r'[dependencies.\1]\npath = "../\1"', text)
            write(manifest, text.replace(f'version = "{version}"', 'version = "99.0.0"', 1))
        self.call("oracle", "init", "mixed", "--path", "crates")
        manifest = self.home / "mixed/Cargo.toml"
        write(manifest, manifest.read_text(encoding="utf-8").replace("crates/oracle-runtime", "later/oracle-runtime"))
        shutil.copy(CHECKOUT / "Cargo.lock", self.home / "mixed")
        said = self.call("cargo", "build", cwd="mixed", status=101).stderr
        self.assertIn(f"oracle-runtime must have the version of oracle-build, which is {version}", said)


if __name__ == "__main__":
    unittest.main()
