"""Bytes: text in the encodings that Excel saves, and workbooks."""

import csv
import io
import re
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from engine.importing import MAX_BYTES, read
from engine.refusal import Refusal
from engine.types import ATTRIBUTES, DISCIPLINES

FIXTURES = Path(__file__).parents[1] / "fixtures" / "import"
CREW, SHIPS = ((FIXTURES / name).read_text(encoding="utf-8") for name in ("crew.csv", "ships.csv"))
HEADINGS = ",".join(map(str.title, ("name", *ATTRIBUTES, *DISCIPLINES)))


def read_names(data):
    return [entry.member.name for entry in read("file", data).found]


def build_workbook(hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in csv.reader(io.StringIO(text)):
            sheet.append([float(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(output := io.BytesIO())
    return output.getvalue()


def build_zip(parts):
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return output.getvalue()


def alter_fixture(transform):
    """The fixture, with `transform` applied to the XML of its crew sheet."""
    archive = zipfile.ZipFile(FIXTURES / "crew.xlsx")
    parts = {name: archive.read(name) for name in archive.namelist()}
    parts["xl/worksheets/sheet2.xml"] = transform(parts["xl/worksheets/sheet2.xml"])
    return build_zip(parts)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["Renée Müller", "João", "Iñigo Muñoz", "Åsa", "T’Venn"])
def test_text_as_excel_saves_it(name, encoding):
    assert read_names(CREW.replace("Ishka Vorn", name).encode(encoding)) == [name, "Søren Größ"]


def test_a_workbook_reads_like_its_csv():
    result = read("crew.xlsx", (FIXTURES / "crew.xlsx").read_bytes())
    assert result.found == read("crew.csv", CREW).found
    assert result.skipped[-1].endswith("no score headings: Read me.")


def test_every_visible_sheet_that_holds_a_crew_is_read():
    data = build_workbook(
        ["Old"], Log="Stardate", Crew=f"Title\n\n{CREW}Oda", Old=CREW, Ships=SHIPS
    )
    assert len(read_names(data)) == 4
    assert read("file", data).skipped[0].startswith("file, sheet “Crew”, row 6: ")


def test_a_sheet_that_misstates_its_size_is_read_whole():
    data = alter_fixture(lambda xml: re.sub(rb'ref="A1:\w+"', b'ref="A1"', xml))
    assert read_names(data) == ["Ishka Vorn", "Søren Größ"]


INVALID_FILES = {
    "no crew": (lambda: build_workbook(Log="Stardate"), "headings", "no visible sheet (Log)"),
    "ods": (lambda: build_zip({"content.xml": ""}), "kind", "OpenDocument"),
    "docx": (lambda: build_zip({"word/document.xml": ""}), "kind", "Word document"),
    "zip": (lambda: build_zip({"crew.csv": CREW}), "kind", "Unpack it"),
    "broken sheet": (lambda: alter_fixture(lambda xml: xml[:-200]), "damaged", "damaged"),
    "large sheet": (lambda: alter_fixture(lambda xml: xml + b" " * MAX_BYTES), "large", "unpacked"),
    "large in all": (
        lambda: build_zip({f"xl/{n}.xml": b" " * MAX_BYTES for n in range(5)}),
        "large",
        "20 MB",
    ),
    "entities": (
        lambda: alter_fixture(lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml),
        "damaged",
        "entities",
    ),
    "rows": (lambda: build_workbook(Crew=CREW + "x\n" * 2000), "many", "2,000 rows"),
}


@pytest.mark.parametrize("case", INVALID_FILES)
def test_a_refusal_names_the_cause(case):
    make, reason, words = INVALID_FILES[case]
    with pytest.raises(Refusal) as raised:
        read("crew.xlsx", make())
    assert raised.value.reason == reason
    assert words in str(raised.value)


@pytest.mark.parametrize("name", ["Ann™", "Ace+b🖖", "Zoë"])
def test_utf_8_is_never_taken_for_windows_1252(name):
    assert read_names(f"{HEADINGS}\n{name}{',9' * 6}{',2' * 6}\n".encode()) == [name]


def transpose_csv(text, separator=","):
    rows = [row for row in csv.reader(io.StringIO(text)) if len(row) > 12]
    csv.writer(output := io.StringIO(), delimiter=separator).writerows(zip(*rows, strict=True))
    return output.getvalue()


@pytest.mark.parametrize("text", [CREW, SHIPS], ids=["crew", "ships"])
def test_a_sheet_with_one_entry_a_column_reads_the_same(text):
    transposed = transpose_csv(text)
    for data in (
        transposed,
        "Our crew\n\n" + transpose_csv(text, "\t"),
        build_workbook(Crew=transposed),
    ):
        assert read("file", data).found == read("file", text).found


def test_a_bad_column_is_named_and_an_empty_corner_heads_the_names():
    scores = "".join(f"{score},3,3\n" for score in HEADINGS.split(",")[2:])
    result = read("file", f",Ann,Bob\nControl,9,high\n{scores}")
    assert [entry.member.name for entry in result.found] == ["Ann"]
    assert result.skipped[0].startswith("file, column 3: Bob has “high” for Control.")
