"""Follows a page such as docs/tutorial.md. A block's info string says what to do with it:

sh, sh fails, sh stays          run each line: it must succeed, fail, or is left running
LANGUAGE create|extend FILE     write the file
text                            must be printed, after the text before it
"""
import re
import shutil
import subprocess
import time
from contextlib import ExitStack

from outside import CHECKOUT, write

BLOCK = re.compile(r"^```([^\n]+)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
# Those of rustc and of the compiler; Cargo also warns of a slow network.
WARNING = re.compile(r"warning\[|generated \d+ warning")
PATIENCE_SECONDS = 240


class Reader:
    def __init__(self, folder, environment, stack):
        self.folder, self.environment, self.stack = folder, environment, stack
        self.terminal = folder / "terminal.txt"
        self.output = stack.enter_context(self.terminal.open("ab"))
        self.running, self.seen = [], 0

    def printed(self):
        return self.terminal.read_text(encoding="utf-8", errors="replace")[self.seen :]

    def type(self, line, mode):
        if line.startswith("cd "):
            self.folder /= line.removeprefix("cd ")
            return
        if line.startswith("cargo "):
            # The checkout's versions, also of the crates that an earlier call had no use for and dropped.
            shutil.copy(CHECKOUT / "Cargo.lock", self.folder)
        self.seen += len(self.printed())
        process = subprocess.Popen(line.split(), cwd=self.folder, env=self.environment, stdout=self.output, stderr=self.output)
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        if mode == ["stays"]:
            self.running.append(process)
        else:
            assert process.wait() == (1 if mode == ["fails"] else 0), f"{line}\n{self.printed()}"

    def expect(self, text):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while text not in self.printed():
            may_come = self.running and all(process.poll() is None for process in self.running)
            assert may_come and time.monotonic() < deadline, f"expected:\n{text}\nprinted:\n{self.printed()}"
            time.sleep(0.05)
        self.seen += self.printed().index(text) + len(text)


def follow(page, folder, environment):
    with ExitStack() as stack:
        reader = Reader(folder, environment, stack)
        for info, text in BLOCK.findall(page):
            match info.split():
                case ["sh", *mode]:
                    for line in text.splitlines():
                        reader.type(line, mode)
                case ["text"]:
                    reader.expect(text.rstrip())
                case [_, "create", name]:
                    write(reader.folder / name, text)
                case [_, "extend", name]:
                    write(reader.folder / name, (reader.folder / name).read_text(encoding="utf-8") + "\n" + text)
                case _:
                    raise AssertionError(f"nothing is done with a block of `{info}`")
        printed = reader.terminal.read_text(encoding="utf-8")
        assert not WARNING.search(printed), printed
        return reader.folder
