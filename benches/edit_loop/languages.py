#!/usr/bin/env python3
"""Saves one of 12 PO files of 10,000 records under `oracle watch`. It needs a release build."""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ORACLE = Path(__file__).resolve().parents[2] / "target/release/oracle"
TAGS = ["de", "fr", "es", "it", "pt", "pl", "ru", "tr", "ja", "ko", "zh", "nl"]
RECORDS, SAVES = 10_000, 15


def po(tag: str, first: str) -> str:
    texts = [first, *(f"The {tag} name of item {n}" for n in range(1, RECORDS))]
    return "".join(f'msgctxt "items/i{n}/name"\nmsgid "Item {n}"\nmsgstr "{text}"\n\n' for n, text in enumerate(texts))


def write_project(root: Path, tags: list[str]) -> None:
    (root / "content/locales").mkdir(parents=True)
    (root / "content/items").mkdir()
    (root / "game.proto").write_text('syntax = "proto3"; package game; message Item { string name = 1; }')
    lines = ['proto = "game.proto"', 'proto_include = "."', 'tables.items.message = "game.Item"', 'fields."game.Item.name".localized = true']
    (root / "oracle.toml").write_text("\n".join([*lines, f'locales = {{ source = "en", all = {tags} }}']))
    (root / "content/items/all.yaml").write_text("".join(f"- {{ id: i{n}, name: Item {n} }}\n" for n in range(RECORDS)))
    for tag in tags:
        (root / f"content/locales/{tag}.po").write_text(po(tag, "First"))


def published(root: Path, old: bytes) -> bytes:
    """Waits until the watcher has written another reload for the game."""
    pack, deadline = root / ".oracle/reload.pack", time.perf_counter() + 60
    while (new := pack.read_bytes() if pack.exists() else old) == old:
        assert time.perf_counter() < deadline, "the watcher published nothing"
        time.sleep(0.0005)
    return new


def save_time(tags: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        root, times = Path(folder), []
        write_project(root, tags)
        watcher = subprocess.Popen([ORACLE, "watch"], cwd=root, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            pack = published(root, b"")
            for save in range(SAVES):
                time.sleep(0.1)
                (root / "new.po").write_text(po("de", "Erster" + "!" * save))
                started = time.perf_counter()
                (root / "new.po").replace(root / "content/locales/de.po")
                pack = published(root, pack)
                times.append(time.perf_counter() - started)
        finally:
            watcher.terminate()
            watcher.wait()
        return statistics.median(times)


def main() -> None:
    alone, among = save_time(TAGS[:1]), save_time(TAGS)
    print(f"a saved file: {alone * 1000:.0f} ms as the only one, {among * 1000:.0f} ms as one of 12, {among / alone:.2f} times")


if __name__ == "__main__":
    main()
