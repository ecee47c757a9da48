"""Every kind of file, saved as people and spreadsheets save them, gives the clean file's result or says why not."""

import csv
import io
import json
from random import Random

import openpyxl
import pytest
from click.testing import CliRunner

from collection.card_lists import read_card_list
from collection.editions.tables import EditionSource
from common.refusals import BadInput
from engine.games import GAMES
from leagues.files.results.reading import read_results
from plantleague.cli import main
from plantleague.demo.plantopia_logs import play_game
from tests.engine.plantalea.cases import EDITION_FILE
from tests.support.logs import win
from tests.support.workbooks import as_ods

PLANTALEA, PLANTOPIA = GAMES["plantalea"], GAMES["plantopia"]
GARDEN_CARDS = PLANTOPIA.editions[PLANTOPIA.default_edition]
NAMES = {"005": "Devil\u2019s Ivy", "007": "Fern, Café", "012": "Monstera"}


def as_text(rows, delimiter=",", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


def as_xlsx(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(file)
    return file.getvalue()


def numbers_as(spelling, rows):
    return [[spelling.format(int(cell)) if cell.isdigit() else cell for cell in row] for row in rows]


def titled(rows):
    return [["Tuesday club, spring", *[""] * (len(rows[0]) - 1)], [], *rows]


TEXT_SAVES = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "empty lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}
TABLE_SAVES = {
    **{name: lambda rows, save=save: save(as_text(rows)) for name, save in TEXT_SAVES.items()},
    "semicolons": lambda rows: as_text(rows, ";").encode(),
    "tabs in utf-16": lambda rows: as_text(rows, "\t").encode("utf-16"),
    "sep line": lambda rows: ("sep=;\r\n" + as_text(rows, ";")).encode(),
    "all quoted": lambda rows: as_text(rows, quoting=csv.QUOTE_ALL).encode(),
    "title": lambda rows: as_text(titled(rows)).encode(),
    "title and semicolons": lambda rows: as_text(titled(rows), ";").encode("cp1252"),
    "capital headings": lambda rows: as_text([[cell.upper() for cell in rows[0]], *rows[1:]]).encode(),
    "empty rows": lambda rows: as_text([each for row in rows for each in (row, [""] * len(row))]).encode(),
    "spaces": lambda rows: as_text([[f" {cell} " for cell in row] for row in rows]).encode(),
    "columns reversed": lambda rows: as_text([row[::-1] for row in rows]).encode(),
    "extra columns": lambda rows: as_text([["", *row, "remarks"] for row in rows]).encode(),
    "lost zeros": lambda rows: as_text(numbers_as("{}", rows)).encode(),
    "decimal points": lambda rows: as_text(numbers_as("{}.0", rows)).encode(),
    "decimal commas": lambda rows: as_text(numbers_as("{},00", rows), ";").encode(),
    "xlsx": as_xlsx,
    "xlsx with a title": lambda rows: as_xlsx(titled(rows)),
    "ods": as_ods,
    "ods with a title and a margin": lambda rows: as_ods([["", "", *row] for row in titled(rows)]),
}
DAMAGE = {
    "empty_file": lambda rows: b"\r\n",
    "bad_workbook": lambda rows: as_xlsx(rows)[:-200],
    "unsupported_file": lambda rows: b"\xd0\xcf\x11\xe0" + bytes(500),
    "bad_encoding": lambda rows: as_text(rows).encode("utf-16")[:-1],
    "bad_quotes": lambda rows: (as_text(rows) + '"left open\n').encode(),
    "extra_cells": lambda rows: as_text([*rows, [*rows[-1], "stray"]]).encode(),
}


def rows_of(text):
    return list(csv.reader(text.splitlines()))


def cards(data):
    return read_card_list(data, NAMES)[:2]


def edition(data):
    return PLANTALEA.edition_to_data(PLANTALEA.edition_from_rows("ours", EditionSource(data).rows(PLANTALEA)))


def results(data):
    return read_results(data)._replace(warnings=[])


TABLES = {
    "collection": (cards, rows_of('number,name,quantity,trade quantity\n012,Monstera,2,1\n007,"Fern, Café",1,')),
    "collection by name": (cards, rows_of('name,quantity\nDevil\u2019s Ivy,3\n"Fern, Café",1')),
    "edition": (edition, rows_of(EDITION_FILE.read_text(encoding="utf-8").replace("Test standard 1,", "Café,"))),
    "results": (results, rows_of('round,player,opponent,wins,losses\n1,Zoë,"Ng, Bo",2,1\n2,Zoë,,2,0')),
}
ROSTER = rows_of('name,nickname,table\nZoë Ng,Zo,03\n"Lee, Sam",,')


@pytest.mark.parametrize("save", TABLE_SAVES)
@pytest.mark.parametrize("kind", TABLES)
def test_a_saved_table_reads_as_the_clean_one(kind, save):
    read, rows = TABLES[kind]
    assert read(TABLE_SAVES[save](rows)) == read(as_text(rows).encode())


@pytest.mark.parametrize("code", DAMAGE)
@pytest.mark.parametrize("kind", TABLES)
def test_a_damaged_table_is_refused_with_its_cause(kind, code):
    read, rows = TABLES[kind]
    with pytest.raises(BadInput) as caught:
        read(DAMAGE[code](rows))
    assert caught.value.code == code


@pytest.mark.parametrize("save", TEXT_SAVES)
def test_a_saved_typed_list_reads_as_the_clean_one(save):
    text = "// Mine\n2x MONSTERA (PLA) 12\n3 devil\u2019s ivy\nFern, Café\n"
    assert cards(TEXT_SAVES[save](text)) == ({"012": 2, "005": 3, "007": 1}, {})


def test_a_saved_roster_reads_as_the_clean_one_or_says_why_not(shop):
    olive = shop.person("olive")
    shop.league(olive, [])

    def sent(file, **options):
        return olive.post("leagues/spring/roster/", form={"file": file, "dry_run": True}, **options)

    guests = {name: sent(save(ROSTER))["guests"] for name, save in TABLE_SAVES.items()}
    assert guests == {name: ["Zoë Ng", "Lee, Sam"] for name in TABLE_SAVES}
    for code, damage in DAMAGE.items():
        sent(damage(ROSTER), expect=code)


def log_text(game, players):
    log = win(*players) if game == "plantalea" else play_game(Random(1), GARDEN_CARDS, players, depth="table")
    return json.dumps(log, indent=1, ensure_ascii=False) + "\n"


def replayed(log, *options):
    result = CliRunner().invoke(main, ["replay", "-", "--json", *options], input=log, catch_exceptions=False)
    return result.exit_code, result.stdout


@pytest.mark.parametrize("save", TEXT_SAVES)
@pytest.mark.parametrize("game", GAMES)
def test_a_saved_log_replays_as_the_clean_one(game, save):
    text = log_text(game, ["zoë", "bo"])
    assert replayed(TEXT_SAVES[save](text)) == (0, replayed(text.encode())[1])


@pytest.mark.parametrize("save", TEXT_SAVES)
def test_a_saved_plantopia_edition_gives_the_clean_verdict(save, tmp_path):
    file, log = tmp_path / f"{PLANTOPIA.default_edition}.json", log_text("plantopia", ["zoë", "bo"]).encode()
    text = json.dumps(PLANTOPIA.edition_to_data(GARDEN_CARDS), indent=1, ensure_ascii=False)
    file.write_bytes(TEXT_SAVES[save](text))
    assert replayed(log, "--edition", str(file)) == (0, replayed(log)[1])


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_log_is_sent_as_the_clean_one(shop, game):
    olive, zoe, bo = shop.people("olive", "zoë", "bo")
    shop.league(olive, [zoe, bo], game=game)
    match, text = shop.match(olive, zoe, bo), log_text(game, ["zoë", "bo"])
    clean = zoe.send(match, text.encode())
    for name, save in TEXT_SAVES.items():
        answer = zoe.request("POST", f"matches/{match}/logs/", save(text))
        # A repeat of a log is given the first one's receipt.
        assert answer.json().get("id") == clean, (name, answer.json())
    zoe.post(f"matches/{match}/logs/", text.encode("utf-16")[:-1], expect="malformed")
