"""Loading an order of battle from a spreadsheet, and exporting the roster as one."""

import csv
import io
import zipfile
from pathlib import Path
from random import Random

import openpyxl
import pytest
from msgspec.structs import replace
from odf import opendocument, table, text

from fizzle.core.errors import Refusal
from fizzle.core.sheets.export import as_csv
from fizzle.tui.spreadsheets.opening import read_script_or_sheets
from support.games import play_out, random_game
from support.pilot import app
from support.play import Table, fizzle, replies

ARMY = """Side,Type,Count,Hex,Name,Treads,SP
red,Mark V,1,0712,Thör,40,
red,Heavy Tank,3,0505,,,
blue,inf,5,1012,,,
blue,building,1,0909,Town Hall,,30
"""
TYPED = (
    *("side red", "unit mk5 0712 as Thör", "set Thör treads 40", "unit 3 hvy 0505"),
    *("side blue", "unit 5 inf 1012", 'unit building 0909 as "Town Hall" sp 30'),
)
CELLS = [[int(cell) if cell.isdigit() else cell or None for cell in row] for row in csv.reader(ARMY.splitlines())]


def load(content, *lines, name="army.csv"):
    game = Table(*lines)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    answer = read_script_or_sheets(name).answer(game.session.record)
    game.session.add(answer.entries)
    game.said = " ".join(map(str, answer.said))
    return game


def roster(game):
    return {key: replace(unit, confirmed_turn=0) for key, unit in game.session.game.units.items()}


def xlsx(edit=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    edit(book)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def ods(rows, empty_rows_first=1):
    sheet = table.Table(name="Army")
    sheet.addElement(table.TableRow(numberrowsrepeated=empty_rows_first))
    sheet.lastChild.addElement(table.TableCell(numbercolumnsrepeated=1024))
    for row in rows:
        sheet.addElement(table.TableRow())
        for value in row:
            cell = table.TableCell()
            if isinstance(value, int):
                cell = table.TableCell(valuetype="float", value=value)
            elif value:
                cell = table.TableCell(valuetype="string", **({"stringvalue": ""} if value[0] == "#" else {}))
                cell.addElement(text.P(text=value))
            sheet.lastChild.addElement(cell)
    book = opendocument.OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(sheet)
    stream = io.BytesIO()
    book.write(stream)
    return stream.getvalue()


def zipped(name, content):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return stream.getvalue()


SAVED_AS = {
    "clean": ARMY,
    "title": "Turn 3\nUnit,3rd Armoured\n,,,\n\n" + ARMY.replace("\n", "\n\n"),
    "semicolons": "sep=;\n" + ARMY.replace(",", ";").replace(";3;", ";3,0;"),
    "tabs in UTF-16": ARMY.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252 and CR": ARMY.replace("\n", "\r").encode("cp1252"),
    "byte-order mark": ARMY.upper()[:34].encode("utf-8-sig") + ARMY[34:].encode(),
    "numbers": ARMY.replace("0712", "712.0").replace("0505", '="0505"').replace(",5,", ",5E+00,"),
    "spaces": ARMY.replace(",", " , ").replace("\n", " \n"),
    "empty sides": ARMY.replace("red,H", ",H").replace("blue,b", ",b"),
    "sides spelt loosely": ARMY.replace("red,H", "ＲＥＤ.,H"),
    "sides as headings": ARMY.replace("red,H", ",H").replace("blue,b", ",b").replace("blue,", "blue\n,"),
    "totals": ARMY.replace("blue,i", "Red total,,4\nblue,i") + ",TOTAL,10,,,40,30\n",
    "header again": ARMY.replace("blue,i", ARMY.splitlines()[0] + "\nblue,i"),
    "numbered rows": "".join(f"{index or '#'},{line}\n" for index, line in enumerate(ARMY.splitlines())),
    "xlsx": xlsx(Notes=[["Bring dice"]], Types=[["Type", "Defence"], ["hvy", 3]], Army=[["Friday"], [], *CELLS]),
    "merged": xlsx(lambda book: book["Army"].merge_cells("A2:A3"), Army=CELLS),
    "a sheet a side": xlsx(Red=CELLS[:3], Blue=[CELLS[0], *CELLS[3:]]),
    "ods": ods(CELLS),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_gives_the_roster_that_its_lines_would_whatever_it_is_called(form):
    assert roster(load(SAVED_AS[form], "map gev", name="army.txt")) == roster(Table("map gev", *TYPED))


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("Type\nhvy", "unit hvy"),
        ("Unit,Qty\nHeavy Tank (HVY),200", "unit 200 x hvy"),
        ("Side\tType\n\tgev", "unit gev"),
        ("Type,Hex\nhvy,0101 0102", "unit hvy 0101 0102"),
        ("Type,Qty,Hex\n2/1 INF,2,0101", "unit 2 2/1 inf 0101"),
        ("Type,Squads,Hex\ninf,5,0101", "unit 5 inf 0101"),
        ("Type,Missiles,Treads left,Disabled\nmk4,5,17/56,yes", "unit mk4 internal 5 left, treads 17 left, disabled"),
        ("Type,Defense,Treads,SP,Status\nhvy,4,0,-,Dead", "unit hvy defence 4 destroyed"),
        ('Type,Name\nhvy,"x, gev #2 0101"', 'unit hvy as "x, gev #2 0101"'),
        ("Type,Hex,Hex\nhvy,,0101", "unit hvy 0101"),
    ],
)
def test_a_row_does_what_the_line_does(content, line):
    assert roster(load(content)) == roster(Table(line))


def test_other_columns_are_named():
    assert "Passed over: Notes, column C." in load("Type,Notes,,\nhvy,slow,x,").said


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Title\n\nType,Hex\nhvy,0101\nhvvy,0101", r"row 5, column A \(Type\).*`hvy`"),
        ('Type\n"hvy, gev"', r"row 2, column A .*one type alone"),
        ('Type\n"hvy\nunit gev"', "row 2, column A"),
        ("Type\nhvy #2", "row 2, column A"),
        ("Type,Hex\nhvy,0101 as Bob", "row 2, column B"),
        ("Type,Hex\nhvy,1.01E+03", "row 2, column B"),
        ("Type,Hex\nhvy,9999", "row 2, column B .*off the map"),
        ("Type,Hex\nhvy,0101,0102", "row 2, column C: .*more cells"),
        ("Type,Hex\n,0101", "row 2, column A .*empty"),
        ("Type,Count\nhvy,2.5", "row 2, column B"),
        ('Type,Count\nhvy,"1,000"', "row 2, column B"),
        ("Type,Count\n2 hvy,3", "row 2, column B .*once"),
        ("Type,Count,Squads\ninf,2,3", "row 2, column B .*once"),
        ("Type,Treads\nmk5,-9", "row 2, column B"),
        ("Type,Treads\nmk5,61", "row 2, column B .*at most 60"),
        ("Type,State,Disabled\nhvy,ready,x", "row 2, column B .*both"),
        ('Type,Name\nhvy,a" gev "b', "row 2, column B .*double quote"),
        ("Type,Name\nhvy,0712", "row 2, column B .*cannot be a name"),
        ("Type,Name\nhvy,Bob\nhvy,bob", "row 3, column B .*row 2"),
        ("Type,Name\ngev,Old", "row 2, column A .*roster as `hvy`"),
        ("Name,Hex\nNobody,0101", "row 2, column A .*No unit"),
        ("Unit,Type\nBob,hvy", r"row 2, columns A \(Unit\) and B \(Type\)"),
        ('Type,Notes\nhvy,"slow\ngev,', "row 2: A quote"),
        (xlsx(Army=[["Type", "Count"], ["hvy", "#REF!"]]), "sheet Army, row 2, column B .*#REF!"),
        (xlsx(Army=[["Type", "Count"], ["hvy", "=1+1"]]), "row 2, column B .*UNCALCULATED"),
        (ods([["Type", "Count"], ["hvy", "#REF!"]]), "row 3, column B .*#REF!"),
        (xlsx(Red=[["Type"], ["hvy"]], Blue=[["Type"], ["gev"]]), "sheet Red, row 2, column Side"),
        (xlsx(Army=[["hvy", 712]]), "No sheet has a header"),
        (xlsx(Army=CELLS)[:900], "damaged"),
        (zipped("letter.xml", "<a/>"), "no .xlsx or .ods workbook"),
        (xlsx(lambda book: book["Army"].cell(1_048_576, 16_384, "x"), Army=CELLS), "cell XFD1048576"),
        (ods(CELLS, empty_rows_first=1_000_000), "cell A1000001"),
        (zipped("content.xml", " " * 20_000_001), "unpacks to at most"),
        ("Type\n" + "hvy\n" * 5_000, "5,000 rows"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "workbook",
)
def test_a_bad_file_is_refused_with_its_place_and_cause(content, message):
    with pytest.raises(Refusal, match=message):
        load(content, "map gev", "unit hvy as Old")


@pytest.mark.parametrize(
    "script",
    [
        "unit hvy\nunit gev",
        "side\tred\nunit\thvy\t0712\nunit\tgev",
        "unit\tmain\nside\tname",
        "# side, type, hex\nside red",
        "note side, type, hex\nfire 2 gev, hvy",
        "side red\nunit\nunit hvy",
        "launch 9\nunits\n2 gev\n3 5",
    ],
)
def test_a_script_stays_a_script(script):
    Path("army.csv").write_text(script)
    assert read_script_or_sheets("army.csv") == script.splitlines()


def test_named_rows_move_and_confirm_their_units():
    game = load("Name,Hex,Treads\nTHÖR,713,31\nhvy1,505,", "map gev", *TYPED, "turn").session.game
    thor = game.units["thör"]
    assert (len(game.units), thor.hex.name, thor.strength["treads"]) == (7, "0713", 31)
    assert [game.is_unconfirmed(game.units[name]) for name in ("thör", "hvy1", "hvy2")] == [False, False, True]


def test_awkward_names_stay_text_and_come_back():
    names = ["=SUM(A1)", "+x", "-", "'-", "@a", "'=b", "'tis", "a,b;c", "#3", "Total", "戦車", "gev7", "lost"]
    game = Table(
        *("unit 2 inf", "set inf1 squads 3", "set inf2 squads 0", "unit laser", "set laser1 sp 0", 'side "=red"'),
        *(f'unit hvy as "{name}"' for name in names),
        *("unit mk4 0712", "set mk4-1 treads 0 internal 2", "set gev7 defence 0 points 0 disabled"),
    )
    exported = as_csv(game.session.game)
    assert exported.startswith("\ufeffSide,")
    assert not [cell for row in csv.reader(exported.splitlines()) for cell in row if cell.startswith(tuple("=+-@"))]
    assert roster(load(exported)) == roster(game)


@pytest.mark.parametrize("seed", range(12))
def test_the_roster_of_a_random_game_loads_again(seed):
    game = random_game(Random(seed))
    play_out(game)
    again = Table()
    again.session.record = type(game.session.record)(rules=game.session.game.rules)
    Path("army.csv").write_bytes(as_csv(game.session.game).encode())
    again.session.add(read_script_or_sheets("army.csv").answer(again.session.record).entries)
    assert roster(again) == roster(game)


def test_the_command_line_saves_a_file_whole_or_not_at_all(home):
    Path("bad.csv").write_bytes(f"{ARMY}blue,tnak\n".encode())
    done = fizzle("run", "bad.csv", "--game", "club", "--json", "--keep-going")
    (reply,) = replies(done)
    assert (done.returncode, reply["ok"], reply["line"], reply["units"]) == (2, False, 6, [])
    assert not list(home.glob("*.json"))
    Path("army.xlsx").write_bytes(SAVED_AS["xlsx"])
    (loaded,) = replies(fizzle("run", "army.xlsx", "--game", "club", "--json"))
    Path("back.csv").write_bytes(fizzle("export", "club", "--units").stdout.encode())
    assert len(loaded["units"]) == 7
    assert replies(fizzle("run", "back.csv", "--json"))[0]["units"] == loaded["units"]


async def test_the_app_finishes_the_name_loads_exports_and_undoes_whole():
    Path("army.csv").write_bytes(ARMY.encode())
    async with app("unit cp") as referee:
        await referee.press(*"load", "space", "a", "tab", "enter")
        assert len(referee.game.units) == 1
        for words in ("A as side", "Adds 7 units.", "mk5 treads 40 (not 60)", "Enter loads this"):
            assert words in referee.prose()
        await referee.press("enter")
        await referee.press(*"export", "space", *"units", "enter")
        (exported,) = Path().glob("*-units.csv")
        assert len(exported.read_bytes().splitlines()) == 9
        await referee.press(*"undo", "enter")
        assert (list(referee.game.units), referee.game.sides) == (["cp1"], ())


def test_hexes_of_joined_boards_load_and_export():
    game = load("Type,Hex\nhvy,s1-0712\ngev,G1-712\nlt,S1-0201 0202", "map G1 S1")
    assert [unit.hex.name for unit in roster(game).values()] == ["S1-0712", "G1-0712", "S1-0201", "S1-0202"]
    assert roster(load(as_csv(game.session.game), "map G1 S1")) == roster(game)


def test_a_file_that_takes_back_harm_says_so():
    roster = ("unit gev 0505", "unit hvy 0606", "unit mk5 0707 as Thor", "set gev1 destroyed", "set Thor treads 10")
    game = load("Name,Hex,State,Treads\ngev1,0505,ready,\nhvy1,0607,ready,\nThor,0707,ready,60\n", *roster)
    assert "takes back harm to gev1, Thor." in game.said


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Type,Count,Destroyed\nhvy,3,1\n", r"row 2, column C \(Destroyed\): 1 may mean"),
        ("Red,,,Blue,\nType,Hex,,Type,Hex\nhvy,0505,,,\n,,,gev,0909\n", "row 4, .*side by side"),
    ],
)
def test_a_sheet_that_could_mean_two_armies_is_refused(content, cause):
    with pytest.raises(Refusal, match=cause):
        load(content)


def test_a_heading_may_be_a_question():
    assert load("Type,Hidden?\nhvy,yes\n").unit("hvy1")["hidden"]


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        ("Unit,Qty,Points\nMissile Tank,3,18\nGEV,5,30\nInfantry,10,20\nTotal,18,68", "unit 3 msl, 5 gev, 10 inf"),
        ("Unit,Qty,Points\nGEV,2,12\nhvy,2,20", "unit 2 gev;unit 2 hvy;set hvy1 points 10;set hvy2 points 10"),
        ("Unit,Qty,Cost\nHeavy Tank,5,30\nSuperheavy Tank,,0\nMissile Crawler,,0\nGEV,3,18", "unit 5 hvy, 3 gev"),
        ("Unit,Qty\nHeavy Tank,5\nHowitzer,0\nGEV,3", "unit 5 hvy, 3 gev"),
        ("Unit,Qty\nhvy,1\nhwz,\ngev,3", "unit 1 hvy, 3 gev"),
        ("Unit,Number\nMissile Tank,3\nGEV,7", "unit 3 msl, 7 gev"),
        ("Unit,Qty\nCombine,\nGEV,5\nPaneuropean,\nHowitzer,2", "side Combine;unit 5 gev;side Paneuropean;unit 2 hwz"),
        ("Type,Board,Hex\nhvy,S1,712\ngev,g1,0712", "unit hvy S1-0712;unit gev G1-0712"),
    ],
)
def test_an_army_list_gives_the_army_that_was_meant(content, lines):
    assert roster(load(content, "map G1 S1")) == roster(Table("map G1 S1", *lines.split(";")))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Unit,Qty\nhvy,5\nhwz,", "none or one"),
        ("Unit,Qty,Points\nhvy,2,20", "with C as total"),
        ("Unit,Fielded\nhvy,5", "with B as count"),
        ("No.,Unit\n1,hvy\n2,gev", "with A as count"),
        ("Unit,Qty\nArmour,\nhvy,2", "may not be a side"),
        ("Unit,Qty\nCombine,\nhvy,2\nHowitzr,\ngev,2", "row 4"),
        ("Type,Name\nmar,1-Mar", "is a date"),
        ("Type,Name\nmar,2026-03-01 00:00:00", "is a date"),
        ("Type,Board,Hex\nhvy,S1,G1-0712", "row's board"),
    ],
)
def test_a_list_is_not_guessed_at(content, cause):
    with pytest.raises(Refusal, match=cause):
        load(content, "map G1 S1")


def test_a_script_gives_columns_their_meanings():
    Path("my army.csv").write_text("Unit,Points,Fielded\nhvy,20,2")
    Path("setup.txt").write_text('load "my army.csv" with C as count, Points as total')
    (reply,) = replies(fizzle("run", "setup.txt", "--json"))
    assert len(reply["units"]) == 2
    assert "Not standard: hvy points 10 (not 6)." in reply["said"]


async def test_a_file_that_revives_or_repeats_units_is_shown_before_it_counts():
    Path("old.csv").write_text("Type,Name,State,Notes\ngev,gev1,ready,x\nhvy,,,")
    async with app("unit gev, hvy", "set gev1 destroyed") as referee:
        before = referee.game
        await referee.enter("load old.csv")
        for words in ("A as type", "takes back harm to gev1", "add to those already there"):
            assert words in referee.prose()
        await referee.press("escape", "enter")
        assert referee.game.units == before.units


@pytest.mark.parametrize("rows", ["Secret,\nRed,ninja", "Hidden units,\n,ninja", "ditto,gev"])
def test_a_heading_in_the_side_column_is_not_taken_for_a_side_or_dropped(rows):
    with pytest.raises(Refusal, match="may not be a side"):
        load(f"Side,Type\nRed,hvy\n{rows}")
