#!/usr/bin/env python3
"""Measure the edit loop and the tables, each beside its peers.

It needs Linux, GNU time and, for Velite, Node. With no arguments it runs every part.
"""

import argparse
import os
import shutil
import statistics
import subprocess
from collections.abc import Callable
from pathlib import Path

import refusals
from games import CHECKOUT, WORK, broken, deep, game, price_editor, wide
from measure import Command, race

RELEASE = CHECKOUT / "target/release"
VELITE = Path(__file__).resolve().parent / "velite"


def build(package: str, *arguments: str) -> None:
    Command(["cargo", "build", "--release", "-p", package, *arguments], CHECKOUT, {"ORACLE_BENCH_RECORDS": "10000"}).run()


def oracle_check(root: Path, status: int = 0) -> Command:
    return Command([RELEASE / "oracle", "check"], root, status=status)


def check() -> None:
    build("oracle-cli")
    build("bench-edit-loop")
    if not (VELITE / "node_modules").exists():
        Command(["npm", "ci"], VELITE).run()
    root = game(10_000)
    race("Checking 10,000 records", {"the floor": Command([RELEASE / "floor", root / "content"]), "oracle check": oracle_check(root)}, 21)
    velite = Command([VELITE / "node_modules/.bin/velite", "build", "--clean"], VELITE, {"CONTENT": str(root / "content")})
    race("Checking 10,000 records", {"oracle check": oracle_check(root), "Velite": velite}, 7)


def scaling() -> None:
    build("oracle-cli")
    for title, change, status in [("as generated", None, 0), ("with deep inheritance", deep, 0), ("with errors in every item", broken, 1)]:
        for fewer in [1_000, 10_000]:
            rivals = {f"{records:,} records": oracle_check(game(records, change), status) for records in [fewer, 10 * fewer]}
            race(f"oracle check, {title}", rivals, 5)


def limits() -> None:
    build("oracle-cli")
    clean = refusals.project("clean", "prefabs/a.yaml", refusals.numbered(refusals.FILE, refusals.prefab))
    rivals = {name: oracle_check(refusals.project(name, path, text), 1) for name, path, text in refusals.files()}
    for name, command in rivals.items():
        report = subprocess.run(command.arguments, cwd=command.folder, capture_output=True, text=True, check=False)
        if "error[limit]" not in report.stdout + report.stderr:
            raise SystemExit(f"{name} is not refused for a limit")
    race("Refusing a file that passes a limit", {"8 MiB of prefabs that pass": oracle_check(clean)} | rivals, 5)


def rebuilds(title: str, optimised: list[str], roots: dict[str, Path]) -> None:
    environment = {"CARGO_TARGET_DIR": str(WORK / f"target-{len(optimised)}")}
    cargo = ["cargo", "build", *(f"--config=profile.dev.package.{name}.opt-level=2" for name in optimised)]
    is_first = not os.path.exists(environment["CARGO_TARGET_DIR"])
    first_builds = [Command(cargo, root, environment).run() for root in roots.values()]
    race(title, {name: Command(cargo, root, environment, prepare=price_editor(root)) for name, root in roots.items()}, 5)
    if is_first:
        print(f"  The first build, dependencies included, took {first_builds[0]:.0f} s.")


def edits() -> None:
    roots = {f"{records:,} records": game(records) for records in [100, 1_000, 10_000]} | {"100 records, 200 more messages": game(100, wide)}
    rebuilds("One value edited, then cargo build, with the profile of oracle init", ["oracle-build", "saphyr-parser"], roots | {"100,000 records": game(100_000)})
    rebuilds("One value edited, then cargo build, with Cargo's default profile", [], roots)


def start() -> None:
    build("bench-edit-loop")
    WORK.mkdir(exist_ok=True)
    Command([RELEASE / "write_files"], WORK).run()
    rivals = {"an empty program": Command([RELEASE / "start_empty"]), "Pool Oracle": Command([RELEASE / "start_compiled"])}
    race("Start-up with 10,000 records", rivals, 2001, weighings=101)
    loaders = {"postcard": "content.postcard", "serde_json": "content.json", "RON": "content.ron"}
    race("Start-up with 10,000 records", rivals | {name: Command([RELEASE / "start_loader", file], WORK) for name, file in loaders.items()}, 21)
    added = (RELEASE / "start_compiled").stat().st_size - (RELEASE / "start_empty").stat().st_size
    sizes = ", ".join(f"{file} has {(WORK / file).stat().st_size / 2**20:.1f}" for file in loaders.values())
    print(f"  The tables add {added / 2**20:.1f} MB to the binary; {sizes}.")


def reads() -> None:
    build("bench-edit-loop")
    subprocess.run([RELEASE / "reads"], check=True)


def reload() -> None:
    build("oracle-cli")
    build("bench-edit-loop", "--bin", "reload", "--features", "reload")
    root = game(10_000)
    shutil.rmtree(root / ".oracle", ignore_errors=True)
    with subprocess.Popen([RELEASE / "oracle", "watch"], cwd=root, stdout=subprocess.PIPE) as watcher:
        try:
            assert watcher.stdout and watcher.stdout.readline().startswith(b"ready")
            delays = [float(line) for line in subprocess.check_output([RELEASE / "reload", root]).split()]
        finally:
            watcher.terminate()
    print(f"\nFrom a save to get(), with 10,000 records: {statistics.median(delays):.0f} ms; the slowest of {len(delays)} took {max(delays):.0f} ms")


PARTS: dict[str, Callable[[], None]] = {part.__name__: part for part in [check, scaling, limits, edits, start, reads, reload]}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    chosen = parser.parse_args().parts or list(PARTS)
    for unknown in set(chosen) - set(PARTS):
        parser.error(f"there is no part {unknown}")
    for name in chosen:
        PARTS[name]()
