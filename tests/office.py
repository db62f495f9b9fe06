#!/usr/bin/env python3
"""Have LibreOffice save sheets, and read what it saved.

    office.py [ORACLE]
"""
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
ORACLE = Path(sys.argv.pop(1) if len(sys.argv) > 1 else CHECKOUT / "target/debug/oracle").resolve()
PROTO = """syntax = "proto3"; package game; import "google/protobuf/timestamp.proto";
enum Rarity { COMMON = 0; RARE = 1; }
message Item { string name = 1; uint32 price = 2; float odds = 3; bool stacks = 4; google.protobuf.Timestamp added = 5; Rarity rarity = 6; }"""
NAMESPACES = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{kind}:1.0"' for name, kind in
    [("office", "office"), ("table", "table"), ("text", "text"), ("style", "style"), ("number", "datastyle"), ("fo", "xsl-fo-compatible")])
STYLES = """<office:automatic-styles>
<number:date-style style:name="D"><number:year number:style="long"/><number:text>-</number:text><number:month number:style="long"/><number:text>-</number:text><number:day number:style="long"/></number:date-style>
<number:number-style style:name="G" number:language="de" number:country="DE"><number:number number:decimal-places="2" number:min-integer-digits="1"/></number:number-style>
<number:boolean-style style:name="B" number:language="de" number:country="DE"><number:boolean/></number:boolean-style>
<style:style style:name="date" style:family="table-cell" style:data-style-name="D"/>
<style:style style:name="german" style:family="table-cell" style:data-style-name="G"/>
<style:style style:name="bool" style:family="table-cell" style:data-style-name="B"/>
<style:style style:name="grey" style:family="table-cell"><style:table-cell-properties fo:background-color="#eeeeee"/></style:style>
</office:automatic-styles>"""
COVERED, EMPTY = "<table:covered-table-cell/>", "<table:table-cell/>"
# A German CSV file: semicolons, UTF-8, cells as they are shown.
GERMAN_CSV = "csv:Text - txt - csv (StarCalc):59,34,76,1,,1031,false,true,true"


def text(value, more=""):
    lines = "".join(f"<text:p>{line}</text:p>" for line in value.split("\n"))
    return f'<table:table-cell office:value-type="string" {more}>{lines}</table:table-cell>'


def number(value, more=""):
    return f'<table:table-cell office:value-type="float" office:value="{value}" {more}/>'


def formula(source):
    return f'<table:table-cell table:formula="of:={source}"/>'


def date(value):
    return f'<table:table-cell table:style-name="date" office:value-type="date" office:date-value="{value}"/>'


def row(*cells, more=""):
    return f"<table:table-row {more}>{''.join(cells)}</table:table-row>"


HEADER = row(*map(text, ["ID", "Name", "Price", "Odds", "Stacks", "Added", "Rarity"]))
TRUE = '<table:table-cell table:style-name="bool" office:value-type="boolean" office:boolean-value="true"/>'


class Office(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.root / "proto").mkdir()
        (self.root / "proto/game.proto").write_text(PROTO)

    def convert(self, file, kind, folder="."):
        profile = f"-env:UserInstallation={(CHECKOUT / 'target/office').as_uri()}"
        subprocess.run(["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder, file], cwd=self.root, check=True, capture_output=True)
        return f"{folder}/{Path(file).stem}.{kind.partition(':')[0]}"

    def saved(self, rows, kind):
        table = f'<table:table table:name="Items">{"".join(rows)}</table:table>'
        head = f'{NAMESPACES} xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2" office:mimetype="application/vnd.oasis.opendocument.spreadsheet"'
        (self.root / "items.fods").write_text(f'<?xml version="1.0" encoding="UTF-8"?><office:document {head}>{STYLES}<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body></office:document>')
        (self.root / "oracle.toml").write_text(f'tables.items = {{ message = "game.Item", sheets = ["{self.convert("items.fods", kind)}"] }}')

    def oracle(self, *arguments, status=0):
        run = subprocess.run([ORACLE, *arguments], cwd=self.root, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return run.stdout

    def test_formulas_dates_merged_cells_and_hidden_rows(self):
        rows = [
            row(text("Prices for the winter", 'table:number-columns-spanned="3"'), COVERED, COVERED),
            HEADER,
            row(text("axe"), text("Axt; groß\n&amp; <text:s/>schwer"), number(100), number(1.5, 'table:style-name="german"'), TRUE, date("2024-02-29"), text("rare", 'table:number-rows-spanned="2"')),
            row(text("saw"), text("007"), formula("[.C3]*1.1"), EMPTY, EMPTY, EMPTY, COVERED, more='table:visibility="collapse"'),
            row('<table:table-cell table:style-name="grey" table:number-columns-repeated="7"/>', more='table:number-rows-repeated="1048570"'),
        ]
        axe = {"name": "Axt; groß\n&  schwer", "price": 100, "odds": 1.5, "stacks": True, "added": "2024-02-29T00:00:00Z", "rarity": "RARE"}
        for kind in ["xlsx", "ods", GERMAN_CSV]:
            with self.subTest(kind):
                self.saved(rows, kind)
                # A CSV file cannot say that cells are merged.
                saw = {"name": "007", "price": 110} | ({} if kind == GERMAN_CSV else {"rarity": "RARE"})
                self.assertEqual(json.loads(self.oracle("export", "json"))["tables"]["items"], {"axe": axe, "saw": saw})

    def test_errors_and_misplaced_dates_name_their_cells(self):
        for kind in ["xlsx", "ods"]:
            with self.subTest(kind):
                self.saved([HEADER, row(EMPTY), row(text("axe"), date("2024-01-02"), formula("1/0"))], kind)
                found = [(one["line"], one["message"]) for one in json.loads(self.oracle("check", "--format", "json", status=1))["diagnostics"]]
                expected = ["Items!B3: this cell holds a date or a time, and its field is no `Timestamp`", "Items!C3: this cell has the error `#DIV/0!`"]
                self.assertEqual(found, [(3, message) for message in expected])

    def test_an_export_that_was_opened_and_saved_changes_nothing(self):
        names = ["=1+1", "+49", "-x", "@home", "007", "1-2", "TRUE", "#N/A", " two\nlines "]
        records = [{"id": f"i{n}", "name": name, "odds": 0.1, "price": n, "added": "2024-01-02T03:04:05Z"} for n, name in enumerate(names)]
        (self.root / "content/items").mkdir(parents=True)
        (self.root / "content/items/all.json").write_text(json.dumps(records))
        (self.root / "oracle.toml").write_text('tables.items.message = "game.Item"')
        self.oracle("export", "xlsx", "--out", "out")
        for kind in ["xlsx", "ods"]:
            self.assertEqual(self.oracle("import", self.convert("out/items.xlsx", kind, "saved")), "nothing to write\n")
        # A spreadsheet reads `007` in a CSV file as a number, whatever we do. It must not run the formulas.
        (self.root / "content/items/all.json").write_text(json.dumps(records[:4]))
        self.oracle("export", "csv", "--out", "out")
        self.assertEqual(self.oracle("import", self.convert("out/items.csv", "csv", "saved")), "nothing to write\n")


if __name__ == "__main__":
    unittest.main()
