#!/usr/bin/env python3
"""Checks and exports 10,000 rows of 20 columns, beside Luban, and then checks a large sheet.

It needs a release build, GNU time, LibreOffice and .NET 8.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path

from measure import Command, race

ORACLE = Path(__file__).resolve().parents[2] / "target/release/oracle"
ROWS, RUNS = 10_000, 7
# Each column's name, its type in a proto, and its type for Luban.
COLUMNS = [("id", "uint32", "int"), ("name", "string", "string"), ("description", "string", "string"), ("rarity", "Rarity", "Rarity")]
COLUMNS += [(f"count_{n}", "int32", "int") for n in range(8)] + [(f"factor_{n}", "float", "float") for n in range(4)]
COLUMNS += [(f"flag_{n}", "bool", "bool") for n in range(3)] + [("upgrade", "uint32", "int#ref=TbItem")]


def row(n: int) -> list[object]:
    named = [n, f"Item {n}", f"The thing with the number {n} that a hero may carry", ["COMMON", "RARE"][n % 2]]
    return named + [n * k % 997 for k in range(1, 9)] + [n % 97 + k / 4 for k in range(4)] + [(n >> k) % 2 for k in range(3)] + [n % ROWS + 1]


def write_sheets(root: Path) -> None:
    """Both programs read the same files. Luban wants a first column for its marks, which we pass over."""
    lines: list[list[object]] = [["##var", *(name for name, _, _ in COLUMNS)], *(["", *row(n)] for n in range(1, ROWS + 1))]
    (root / "items.csv").write_text("".join(",".join(map(str, line)) + "\n" for line in lines))
    office = ["soffice", f"-env:UserInstallation={(root / 'profile').as_uri()}", "--headless", "--convert-to", "xlsx", "items.csv"]
    subprocess.run(office, cwd=root, check=True, capture_output=True)


def configure(root: Path, sheet: str) -> None:
    fields = " ".join(f"{proto} {name} = {number};" for number, (name, proto, _) in enumerate(COLUMNS, 1))
    (root / "game.proto").write_text(f'syntax = "proto3"; package game; enum Rarity {{ COMMON = 0; RARE = 1; }} message Item {{ {fields} }}')
    table = f'tables.items = {{ message = "game.Item", key = "id", constants = false, sheets = ["{sheet}"] }}'
    (root / "oracle.toml").write_text(f'proto = "game.proto"\nproto_include = "."\n{table}\nfields."game.Item.upgrade".ref = "items"\n')
    members = "".join(f'<var name="{name}" type="{luban}"/>' for name, _, luban in COLUMNS)
    rarity = '<enum name="Rarity"><var name="COMMON"/><var name="RARE"/></enum>'
    (root / "schema.xml").write_text(f'<module name="">{rarity}<bean name="Item">{members}</bean><table name="TbItem" value="Item" input="{sheet}"/></module>')
    target = {"name": "all", "manager": "Tables", "groups": ["c"], "topModule": "cfg"}
    conf = {"groups": [{"names": ["c"], "default": True}], "schemaFiles": [{"fileName": "schema.xml", "type": ""}], "dataDir": ".", "targets": [target]}
    (root / "luban.conf").write_text(json.dumps(conf))


def wide_sheet(root: Path, rows: int) -> Command:
    """Writes a project whose one sheet has 50 columns, and gives its check."""
    root.mkdir()
    numbers, texts = [f"count_{n}" for n in range(40)], [f"text_{n}" for n in range(9)]
    declared = [f"int32 {name}" for name in numbers] + [f"string {name}" for name in texts]
    fields = " ".join(f"{field} = {number};" for number, field in enumerate(declared, 1))
    (root / "game.proto").write_text(f'syntax = "proto3"; package game; message Item {{ {fields} }}')
    table = 'tables.items = { message = "game.Item", constants = false, sheets = ["items.csv"] }'
    (root / "oracle.toml").write_text(f'proto = "game.proto"\nproto_include = "."\n{table}\n')
    lines = [",".join(["id", *numbers, *texts])]
    for n in range(rows):
        cells = [f"item-{n}"] + [str(n * k % 9973) for k in range(1, 41)] + [f"Text {k} of {n}" for k in range(9)]
        lines.append(",".join(cells))
    size = (root / "items.csv").write_text("\n".join(lines) + "\n")
    print(f"{rows:,} rows have {size / 2**20:.0f} MB")
    return Command([ORACLE, "check"], root)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("luban", type=Path, help="the path of Luban.dll")
    luban = ["dotnet", str(parser.parse_args().luban.resolve()), "-t", "all", "-d", "json", "--conf", "luban.conf", "-x", "outputDataDir=out"]
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        write_sheets(root)
        for sheet in ["items.csv", "items.xlsx"]:
            configure(root, sheet)
            runs = [(Command(luban, root).run(), Command([ORACLE, "export", "json", "--out", f"ours-{run}.json"], root).run()) for run in range(RUNS)]
            assert len(json.loads((root / "out/tbitem.json").read_text())) == len(json.loads((root / "ours-0.json").read_text())["tables"]["items"]) == ROWS
            theirs, ours = (statistics.median(times) for times in zip(*runs, strict=True))
            print(f"{sheet}: Luban {theirs:.2f} s, Pool Oracle {ours:.3f} s, {theirs / ours:.1f} times as fast")
            for old in root.glob("ours-*.json"):
                old.unlink()
        race("Checking a CSV file of 50 columns", {f"{rows:,} rows": wide_sheet(root / str(rows), rows) for rows in [ROWS, 10 * ROWS]}, 5)


if __name__ == "__main__":
    main()
