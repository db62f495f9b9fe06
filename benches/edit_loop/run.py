#!/usr/bin/env python3
"""Measure the edit loop and the tables, each beside its peers.

It needs Linux, GNU time and, for Velite, Node. With no arguments it runs every part.
"""

import argparse
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import bakery
import editor
import refusals
from games import CHECKOUT, WORK, broken, deep, game, icons, price_editor, released, ruled, runaway, shape, wide
from measure import Command, race

RELEASE = CHECKOUT / "target/release"
VELITE = Path(__file__).resolve().parent / "velite"


def build(package: str, *arguments: str, root: Path | None = None) -> None:
    """`root` is the game that the programs of this benchmark hold."""
    Command(["cargo", "build", "--release", "-p", package, *arguments], CHECKOUT, {"ORACLE_BENCH_GAME": str(root or game(10_000))}).run()


def oracle_check(root: Path, status: int = 0) -> Command:
    return Command([RELEASE / "oracle", "check"], root, status=status)


def check() -> None:
    build("oracle-cli")
    build("bench-edit-loop", "--bin", "floor")
    Command(["cargo", "build", "--release", "-p", "oracle-cli"], released()).run()
    for records, rounds in [(10_000, 21), (100_000, 3)]:
        root = game(records)
        old = Command([released() / "target/release/oracle", "check"], root)
        race(f"Checking {records:,} records", {"the floor": Command([RELEASE / "floor", root / "content"]), "oracle check": oracle_check(root), "0.1.0": old}, rounds)


def rules() -> None:
    build("oracle-cli")
    rivals = {"no rules": oracle_check(game(100_000)), "ten rules on each item": oracle_check(game(100_000, ruled))}
    race("Checking 100,000 records", rivals | {"a rule that runs away": oracle_check(game(100_000, runaway), 1)}, 5)


def velite() -> None:
    build("oracle-cli")
    if not (VELITE / "node_modules").exists():
        Command(["npm", "ci"], VELITE).run()
    root = game(10_000)
    peer = Command([VELITE / "node_modules/.bin/velite", "build", "--clean"], VELITE, {"CONTENT": str(root / "content")})
    race("Checking 10,000 records", {"oracle check": oracle_check(root), "Velite": peer}, 7)


def scaling() -> None:
    build("oracle-cli")
    for title, change, status in [("as generated", None, 0), ("with deep inheritance", deep, 0), ("with errors in every item", broken, 1)]:
        for fewer in [1_000, 10_000]:
            rivals = {f"{records:,} records": oracle_check(game(records, change), status) for records in [fewer, 10 * fewer]}
            race(f"oracle check, {title}", rivals, 5)


def shapes() -> None:
    build("oracle-cli")
    for name, size in [("misspelt-enums", 1000), ("heirs-of-a-composite", 900), ("diamonds", 1000), ("components", 1000), ("label-groups", 1000), ("icons", 1000)]:
        race(f"oracle check, {name}", {f"{count:,}": oracle_check(shape(name, count), int(name == "misspelt-enums")) for count in [size, 10 * size]}, 5)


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
    for root in roots.values():
        Command(cargo, root, environment).run()
    race(title, {name: Command(cargo, root, environment, prepare=price_editor(root)) for name, root in roots.items()}, 5)


def edits() -> None:
    roots = {f"{records:,} records": game(records) for records in [100, 1_000, 10_000]} | {"100 records, 200 more messages": game(100, wide)}
    rebuilds("One value edited, then cargo build, with the compiler optimised", ["oracle-build", "oracle-core", "oracle-syntax", "saphyr-parser", "simdutf8"], roots | {"100,000 records": game(100_000)})
    rebuilds("One value edited, then cargo build, with Cargo's default profile", [], roots)


def first_build() -> None:
    build("oracle-cli")
    Command(["cargo", "build", "--release", "-p", "oracle-cli"], released()).run()
    seconds = []
    for checkout in [released(), CHECKOUT]:
        with tempfile.TemporaryDirectory() as folder:
            Command([checkout / "target/release/oracle", "init", "game", "--path", checkout], Path(folder)).run()
            shutil.copy(checkout / "Cargo.lock", Path(folder) / "game")
            seconds.append(Command(["cargo", "build"], Path(folder) / "game").run())
    print(f"\nA new game's first build: {seconds[1]:.0f} s, {seconds[1] / seconds[0]:.2f}x the {seconds[0]:.0f} s of 0.1.0")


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
    print("\nFrom a save to get()")
    medians = []
    for name, root in {"100 records": game(100), "100 records and 5,000 icons": game(100, icons), "100,000 records": game(100_000)}.items():
        shutil.rmtree(root / ".oracle", ignore_errors=True)
        build("bench-edit-loop", "--bin", "reload", "--features", "reload", root=root)
        with subprocess.Popen([RELEASE / "oracle", "watch"], cwd=root, stdout=subprocess.PIPE) as watcher:
            try:
                assert watcher.stdout and watcher.stdout.readline().startswith(b"ready")
                median, longest, before, after = map(float, subprocess.check_output([RELEASE / "reload", root]).split())
            finally:
                watcher.terminate()
        medians.append(median)
        print(f"  {name:<30} {median:6.1f} ms {median / medians[0]:5.2f}x, at most {longest:.1f} ms. A read: {before:.2f} ns, then {after / before:.2f}x", flush=True)


def saves() -> None:
    build("oracle-cli")
    few, many = (bakery.milliseconds(RELEASE / "oracle", game(records)) for records in [100, 100_000])
    print("\nThe Bakery, with 100 and with 100,000 records")
    for name, short in few.items():
        print(f"  {name:<10} {short:8.2f} ms {many[name]:8.2f} ms {many[name] / short:7.2f}x")


def typing() -> None:
    build("oracle-cli")
    editor.race(RELEASE / "oracle", game(100), game(100_000))


PARTS: dict[str, Callable[[], None]] = {part.__name__: part for part in [check, rules, velite, scaling, shapes, limits, edits, first_build, start, reads, reload, saves, typing]}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    chosen = parser.parse_args().parts or list(PARTS)
    for unknown in set(chosen) - set(PARTS):
        parser.error(f"there is no part {unknown}")
    for name in chosen:
        PARTS[name]()
