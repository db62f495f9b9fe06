"""Timing the requests that the Bakery's page makes."""

import json
import statistics
import subprocess
import time
import urllib.request
from pathlib import Path


def call(address: str, route: str, body: object = None) -> tuple[float, bytes]:
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(f"{address}api/{route}", data, {"Content-Type": "application/json"})
    started = time.perf_counter()
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        answer: bytes = response.read()
    return (time.perf_counter() - started) * 1e3, answer


def milliseconds(oracle: Path, root: Path) -> dict[str, float]:
    """The median time of a save, and of each view that the page asks for after one."""
    page = root / "content/items/0/item-0.mdx"
    original = page.read_bytes()
    times: dict[str, list[float]] = {}
    with subprocess.Popen([oracle, "bakery", "--port", "0", "--no-open"], cwd=root, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = next(word for word in server.stdout.readline().split() if word.startswith("http"))
            for price in range(20_000, 20_021):
                change = {"op": "value", "record": ["items", "item-0"], "path": ["price"], "action": {"set": price}}
                save = {"name": "price", "seen": int(call(address, "news")[1]), "changes": [change]}
                times.setdefault("save", []).append(call(address, "save", save)[0])
                for route in ["overview", "list?table=items", "record?table=items&id=item-0"]:
                    times.setdefault(route.partition("?")[0], []).append(call(address, route)[0])
                time.sleep(0.05)
        finally:
            server.terminate()
            page.write_bytes(original)
    return {name: statistics.median(each) for name, each in times.items()}
