"""Files that pass a limit: alone, or at the very end of a file that is as large as it may be."""

import shutil
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from games import WORK

FILE, MAP = 8 << 20, 64 << 20
DEEP = "[" * 70 + "]" * 70
BOMB = "[&n0 [x, x]" + "".join(f", &n{level + 1} [*n{level}, *n{level}]" for level in range(20)) + "]"
TMX = '<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1" version="1.10">'
TMJ = '{"orientation": "orthogonal", "layers": [{"type": "objectgroup", "objects": ['


def repeated(size: int, head: str, unit: str, tail: str) -> str:
    return head + unit * ((size - len(head) - len(tail)) // len(unit)) + tail


def numbered(size: int, unit: Callable[[int], str], tail: str = "") -> str:
    parts, size = [], size - len(tail)
    for part in map(unit, count()):
        size -= len(part)
        if size < 0:
            break
        parts.append(part)
    return "".join(parts) + tail


def files() -> Iterator[tuple[str, str, str]]:
    yield "a file's size", "prefabs/a.yaml", "#" * (FILE + 1)
    yield "nesting, alone", "prefabs/a.yaml", DEEP
    yield "aliases, alone", "prefabs/a.yaml", BOMB
    yield "nesting, after one YAML list", "prefabs/a.yaml", repeated(FILE, "labels: [[", "1,", DEEP + "]]")
    yield "nesting, after empty YAML pairs", "prefabs/a.yaml", repeated(FILE, "[", ":,", DEEP + "]")
    yield "nesting, after YAML pairs", "prefabs/a.yaml", repeated(FILE, "[", "id:,", DEEP + "]")
    yield "nesting, after YAML lines", "prefabs/a.mdx", repeated(FILE, "---\n", "-\n", "- " * 70 + "x\n---")
    yield "aliases, after anchors", "prefabs/a.yaml", numbered(FILE, lambda n: f"- &{n:x}\n", "- " + BOMB)
    yield "nesting, after JSON lists", "prefabs/a.json", repeated(FILE, "[", "[1],", DEEP + "]")
    chain = "- id: c0\n" + "".join(f"- {{id: c{n + 1}, inherits: c{n}}}\n" for n in range(300))
    yield "inheritance, alone", "prefabs/a.yaml", chain
    yield "inheritance, after prefabs", "prefabs/a.yaml", numbered(FILE, prefab, chain)
    yield "inheritance, in one chain", "prefabs/a.yaml", numbered(FILE, lambda n: f"- {{id: c{n + 1}, inherits: c{n}}}\n", "- id: c0")
    yield "inheritance, in one pair of brackets", "prefabs/a.yaml", "[" + numbered(FILE - 1, lambda n: f"{{id: c{n + 1}, inherits: c{n}}},\n", "{id: c0}]")
    part = "{attachmentPrefabId: p0},"
    composite = f"- {{id: c, attachments: [{part * 10_001}]}}"
    yield "parts, alone", "prefabs/a.yaml", prefab(0) + composite
    yield "parts, after prefabs", "prefabs/a.yaml", numbered(FILE, prefab, composite)
    yield "parts, on a line each", "prefabs/a.yaml", repeated(FILE, "- id: p0\n- id: c\n  attachments:\n", "  - attachmentPrefabId: p0\n", "")
    yield "parts, in one pair of braces", "prefabs/a.yaml", repeated(FILE, "- id: p0\n- {id: c, attachments: [", part, "]}")
    yield "parts, added up by heirs", "prefabs/a.yaml", "- id: p0\n" + "".join(f"- {{id: p{n + 1}, inherits: p{n}, attachments: [{part * 100}]}}\n" for n in range(256))
    yield "a map's size", "maps/a.tmx", " " * (MAP + 1)
    groups = "<group>" * 70 + "</group>" * 70 + "</map>"
    yield "groups, after XML elements", "maps/a.tmx", repeated(MAP, TMX, "<a/>", groups)
    yield "groups, after XML attributes", "maps/a.tmx", repeated(MAP, TMX, "<a" + ' b=""' * 64 + "/>", groups)
    yield "groups, after empty CRLF lines", "maps/a.tmx", repeated(MAP, TMX, "\r\n", groups)
    groups = "{}]}," + '{"type": "group", "layers": [' * 70 + "]}" * 71
    yield "groups, after JSON objects", "maps/a.tmj", repeated(MAP, TMJ, '{"x":1},', groups)
    tiles = '{"orientation": "orthogonal", "layers": [{"type": "tilelayer", "data": ['
    yield "groups, after JSON tiles", "maps/a.tmj", repeated(MAP, tiles, "1,", groups.replace("{}", "1", 1))
    for size in [FILE, MAP]:
        yield f"templates, in {size >> 20} MiB of objects", "maps/a.tmx", repeated(size, TMX + "<objectgroup>", '<object template="t.tx"/>', "</objectgroup></map>")
    members = "".join(f'<property name="m{number}"/>' for number in range(3000))
    names = f'<object><properties><property name="{"n" * 100_000}" type="class"><properties>{members}</properties></property></properties></object>'
    yield "dotted names, after 64 MiB of objects", "maps/a.tmx", repeated(MAP, TMX + "<objectgroup>", '<object id="1"/>', names + "</objectgroup></map>")
    yield "templates, in 64 MiB of JSON objects", "maps/a.tmj", repeated(MAP, TMJ, '{"template":"t.tx"},', "{}]}]}")


def prefab(number: int) -> str:
    return f"- id: p{number}\n  displayName: Prefab {number}\n  labels: [forest, level-{number % 9}]\n  poolSize: 4\n  assetPath: models/p{number}.glb\n"


def project(name: str, path: str, text: str) -> Path:
    root = WORK / "refusals" / name
    shutil.rmtree(root, ignore_errors=True)
    file = root / "content" / path
    file.parent.mkdir(parents=True)
    (root / "oracle.toml").touch()
    file.write_bytes(text.encode())
    if "t.tx" in text[:1000]:
        properties = "".join(f'<property name="p{number}" value="1"/>' for number in range(100))
        file.with_name("t.tx").write_text(f"<template><object><properties>{properties}</properties></object></template>", encoding="utf-8")
    return root
