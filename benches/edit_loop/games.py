"""The generated games that are measured, and the ways in which they are made harder."""

import itertools
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
WORK = CHECKOUT / "target/edit-loop"
DEPTH = 250


def game(records: int, change: Callable[[Path], None] | None = None) -> Path:
    """Makes the game, unless an earlier run has."""
    name = f"{change.__name__ if change else 'plain'}-{records}"
    root, draft = WORK / name, WORK / "draft"
    if not root.exists():
        shutil.rmtree(draft, ignore_errors=True)
        subprocess.run([sys.executable, CHECKOUT / "tests/make_project.py", draft, "--records", str(records), "--crates", CHECKOUT], check=True)
        # The games share a target folder, so each needs a package name of its own.
        edit(draft / "Cargo.toml", 'name = "outside-game"', f'name = "{name}"')
        append(draft / "Cargo.toml", '[lib]\nname = "outside_game"\n')
        if records > 10_000:
            edit(draft / "oracle.toml", 'id = "ref"', 'id = "ref"\nconstants = false')
            append(draft / "oracle.toml", "[tables.prefabs]\nconstants = false\n")
            (draft / "src/main.rs").write_text('fn main() { println!("{:?}", outside_game::content::items::find("item-0").map(|id| id.get())); }')
        if change:
            change(draft)
        draft.rename(root)
    shutil.copy(CHECKOUT / "Cargo.lock", root)
    return root


def edit(file: Path, pattern: str, replacement: str) -> None:
    file.write_text(re.sub(pattern, replacement, file.read_text(encoding="utf-8")), encoding="utf-8")


def append(file: Path, text: str) -> None:
    with file.open("a", encoding="utf-8") as opened:
        opened.write(f"\n{text}")


def price_editor(root: Path) -> Callable[[], None]:
    prices = itertools.count(1)
    return lambda: edit(root / "content/items/0/item-0.mdx", r"\nprice: \d+", f"\nprice: {next(prices)}")


def deep(root: Path) -> None:
    """Items and prefabs inherit in chains of DEPTH."""
    for table, separator in [("item", "-"), ("prefab", "_")]:
        for page in (root / f"content/{table}s").rglob("*.mdx"):
            number = int(page.stem.rpartition("-")[2])
            if number:
                parent = number - 1 if number % DEPTH else 0
                edit(page, r"\A---\n((?s:.*?))(inherits: .*\n|(?=---\n))", rf"---\n\1inherits: {table}{separator}{parent}\n")


def broken(root: Path) -> None:
    """Each item has an unknown key, and each of its references dangles."""
    for page in (root / "content/items").rglob("*.mdx"):
        edit(page, r"\nprice:", "\npirce:")
        edit(page, 'item: "item-', 'item: "itme-')


def wide(root: Path) -> None:
    """Items reach 200 more messages, with 1,500 fields."""
    kinds = ["uint32", "string", "optional float", "repeated int32", "bool", "Rarity", "Bonus"]
    for number in range(200):
        fields = [f"{kind} field_{at} = {at + 1};" for at, kind in enumerate(kinds)]
        fields += [f"Part{number + 1} next = 9;"] * (number % 2 == 0)
        append(root / "proto/game.proto", f"message Part{number} {{ {' '.join(fields)} }}")
    parts = " ".join(f"Part{number} part_{number} = {number + 1};" for number in range(0, 200, 2))
    append(root / "proto/game.proto", f"message Parts {{ {parts} }}")
    edit(root / "proto/game.proto", "message Item {", "message Item {\n  Parts parts = 99;")


RULES = [
    "this.price >= 0 && this.price < 1000000",
    "this.rarity != 'RARITY_COMMON' || this.price < 1000000",
    "size(this.name) > 0",
    "this.ref.matches('^[a-z0-9-]+$')",
    "!has(this.weight) || this.weight * 2.0 >= 0.0",
    "!has(this.bonus) || this.bonus.attack + this.bonus.defence < 100000",
    "this.stackable || this.price != 999999",
    "this.keywords.all(word, word != '')",
    "this.requirements.all(skill, this.requirements[skill] < 100000)",
    "this.recipe.all(part, items[part.item].price * part.amount < 100000000)",
]


def ruled(root: Path) -> None:
    """Each item must meet ten rules, and does."""
    for number, check in enumerate(RULES):
        append(root / "oracle.toml", f'[rules.rule-{number}]\non = "items"\ncheck = "{check}"\nmessage = "wrong"\n')


def runaway(root: Path) -> None:
    """A rule goes through all items twice over, for each item."""
    append(root / "oracle.toml", '[rules.slow]\non = "items"\ncheck = "items.all(a, items.all(b, a != b || items[a].key == items[b].key))"\nmessage = "wrong"\n')


def icons(root: Path) -> None:
    """There are 5,000 more prefabs, each with an icon that must exist."""
    (root / "oracle.toml").write_text('assets = "assets"\n' + (root / "oracle.toml").read_text(encoding="utf-8"), encoding="utf-8")
    (root / "assets/icons").mkdir(parents=True)
    for number in range(5_000):
        (root / f"assets/icons/{number}.png").touch()
        append(root / "content/prefabs/icons.yaml", f"- {{ id: icon_{number}, thumbnail: icons/{number}.png }}")


def shape(name: str, size: int) -> Path:
    root = WORK / f"shape-{name}-{size}"
    if not root.exists():
        subprocess.run([sys.executable, CHECKOUT / "tests/make_shape.py", name, str(size), root], check=True)
    return root


def released() -> Path:
    """A checkout of 0.1.0, as a peer."""
    root = WORK / "released"
    if not root.exists():
        archive = subprocess.check_output(["git", "archive", "4cb5d43"], cwd=CHECKOUT)
        root.mkdir(parents=True)
        subprocess.run(["tar", "x"], input=archive, cwd=root, check=True)
    return root
