#!/usr/bin/env python3
"""Run `oracle check` on a pseudo-terminal, where it has colour and progress.

    terminal.py [ORACLE]
"""
import contextlib
import os
import pty
import subprocess
import sys
import tempfile
import termios
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
ORACLE = Path(sys.argv.pop(1) if len(sys.argv) > 1 else CHECKOUT / "target/debug/oracle").resolve()
ERASE_LINE = "\r\x1b[2K"


class Terminal(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.root / "content/prefabs").mkdir(parents=True)
        (self.root / "content/prefabs/bat.yaml").write_text("poolSize: 3\n")

    def check(self, *arguments, **variables):
        """What the terminal is sent."""
        screen, terminal = pty.openpty()
        termios.tcsetwinsize(terminal, (24, 80))
        run = subprocess.Popen([ORACLE, "check", *arguments], cwd=self.root, env={"TERM": "xterm", **variables}, stdout=terminal, stderr=terminal)
        os.close(terminal)
        sent = b""
        # Linux ends a terminal's output with an error.
        with contextlib.suppress(OSError):
            while chunk := os.read(screen, 65536):
                sent += chunk
        os.close(screen)
        run.wait()
        return sent.decode()

    def test_sound_content_gets_one_line(self):
        self.assertEqual(self.check().split(ERASE_LINE)[-1], "1 record, no problems\r\n")

    def test_colour_follows_the_terminal(self):
        (self.root / "content/prefabs/rat.yaml").write_text("poolSize: many\n")
        colour = r"\x1b\[[\d;]*m"
        self.assertRegex(self.check(), colour)
        for plain in [self.check(NO_COLOR="1"), self.check(TERM="dumb"), self.check("--format", "json")]:
            self.assertIn("many", plain)
            self.assertNotRegex(plain, colour)

    def test_long_work_shows_progress_and_then_erases_it(self):
        records = "".join(f"- {{ id: ID_{number}, poolSize: 3 }}\n" for number in range(100))
        # How much work is long depends on the machine.
        for files in [100, 400, 1600, 6400]:
            for file in range(files):
                (self.root / f"content/prefabs/{file}.yaml").write_text(records.replace("ID", f"p{file}"))
            *progress, last = self.check().split(ERASE_LINE)
            if len(progress) > 1:
                break
        self.assertRegex("".join(progress), rf"(Reading \d+ of|Checking) {files + 1} files")
        self.assertEqual(last, f"{files * 100 + 1} records, no problems\r\n")
        piped = subprocess.run([ORACLE, "check"], cwd=self.root, capture_output=True, check=True)
        self.assertEqual(piped.stdout + piped.stderr, b"")


if __name__ == "__main__":
    unittest.main()
