"""A keystroke and a completion in `oracle lsp`, as an editor sees them."""

import json
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

PAGE = "content/items/0/item-9.mdx"
ROUNDS = 41


class Editor:
    def __init__(self, oracle: Path, root: Path) -> None:
        self.server = subprocess.Popen([oracle, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.uri, self.saved, self.version = (root / PAGE).as_uri(), (root / PAGE).read_text(encoding="utf-8"), 1
        self.request("initialize", {"rootUri": root.as_uri(), "capabilities": {}})
        self.send({"method": "initialized", "params": {}})
        document = {"uri": self.uri, "languageId": "mdx", "version": 1, "text": self.saved}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": document}})
        self.receive(lambda message: "method" in message)

    def send(self, message: dict[str, Any]) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self, is_wanted: Callable[[dict[str, Any]], bool]) -> tuple[Any, float]:
        """The message, and when it had arrived whole."""
        assert self.server.stdout
        while True:
            length = int(self.server.stdout.readline().split()[1])
            body, arrived = self.server.stdout.read(length + 2), time.perf_counter()
            if is_wanted(message := json.loads(body)):
                return message, arrived

    def request(self, method: str, params: dict[str, Any]) -> tuple[Any, float]:
        started = time.perf_counter()
        self.send({"id": 0, "method": method, "params": params})
        message, arrived = self.receive(lambda message: "id" in message)
        return message["result"], arrived - started

    def write(self, old: str, new: str, problems: int) -> float:
        """Seconds until the page's diagnostics come."""
        self.version += 1
        change = {"textDocument": {"uri": self.uri, "version": self.version}, "contentChanges": [{"text": self.saved.replace(old, new, 1)}]}
        started = time.perf_counter()
        self.send({"method": "textDocument/didChange", "params": change})
        message, arrived = self.receive(lambda message: message.get("params", {}).get("version") == self.version)
        assert len(message["params"]["diagnostics"]) == problems, message
        return arrived - started

    def complete(self, after: str) -> float:
        before = self.saved[: self.saved.index(after) + len(after)].split("\n")
        position = {"line": len(before) - 1, "character": len(before[-1])}
        result, seconds = self.request("textDocument/completion", {"textDocument": {"uri": self.uri}, "position": position})
        assert result["items"], after
        return seconds

    def round(self, number: int) -> dict[str, float]:
        times = {"a keystroke in a value": self.write("\nprice: ", f"\nprice: {number + 1}", 0)}
        self.write('item: "item-', 'item: "itm-', 1)
        times["a keystroke in a wrong id"] = self.write('item: "item-', f'item: "it{number}-', 1)
        times["the keystroke that breaks the syntax"] = self.write("\nprice: ", "\nw\nprice: ", 1)
        times["the next keystroke in that line"] = self.write("\nprice: ", "\nwe\nprice: ", 1)
        times["the keystroke that mends it"] = self.write("", "", 0)
        times["completing a key"] = self.complete("\nrar")
        times["completing an id"] = self.complete('item: "item-')
        return times


def race(oracle: Path, small: Path, large: Path) -> None:
    editors = [Editor(oracle, root) for root in [small, large]]
    try:
        rounds = [[editor.round(number) for editor in editors] for number in range(ROUNDS)]
    finally:
        for editor in editors:
            editor.server.kill()
    print("\nThe language server, at 100 and at 100,000 records")
    for name in rounds[0][0]:
        few, many = (statistics.median(both[size][name] for both in rounds) for size in range(2))
        print(f"  {name:<40} {few * 1e3:>8.2f} ms {many * 1e3:>8.2f} ms {many / few:>7.2f}x", flush=True)
