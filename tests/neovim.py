#!/usr/bin/env python3
"""Edit the reference world in Neovim, set up with the lines in the manual.

    neovim.py [ORACLE]
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
ORACLE = Path(sys.argv.pop(1) if len(sys.argv) > 1 else CHECKOUT / "target/debug/oracle").resolve()


def files_in(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


class Neovim(unittest.TestCase):
    def world(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name in ["assets", "content", "dlc", "proto", "src"]:
            shutil.copytree(CHECKOUT / name, folder / name)
        shutil.copy(CHECKOUT / "oracle.toml", folder)
        return folder

    def test_a_diagnostic_a_completion_a_definition_and_a_rename(self):
        edited, renamed = self.world(), self.world()
        home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (home / "init.lua").write_text(re.search(r"```lua\n(.*?)```", (CHECKOUT / "docs/editors.md").read_text(), re.DOTALL)[1])
        environment = {**os.environ, "PATH": f"{ORACLE.parent}{os.pathsep}{os.environ['PATH']}", "XDG_STATE_HOME": str(home)}
        script = f"lua local ok, why = pcall(dofile, {str(CHECKOUT / 'tests/neovim.lua')!r}) print(why) vim.cmd(ok and 'qall!' or 'cquit')"
        command = ["nvim", "--headless", "-n", "-u", home / "init.lua", "-c", f"autocmd VimEnter * ++once ++nested {script}"]
        done = subprocess.run(command, cwd=edited, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)

        subprocess.run([ORACLE, "rename", "items/iron-ingot", "iron-bar"], cwd=renamed, capture_output=True, check=True)
        self.assertEqual(files_in(edited), files_in(renamed))


if __name__ == "__main__":
    unittest.main()
