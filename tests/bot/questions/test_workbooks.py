from openpyxl import Workbook
from openpyxl.styles import Font

from bot.sheets.workbook import sheets_in
from tests.support.question_files import answers, faults, questions, read, refused, xlsx, zipped

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "style")
)
HIDDEN = (
    '<style:style style:name="hid"><style:table-properties table:display="false"/></style:style>'
)


def cell(text, attributes="", note=""):
    return f"<table:table-cell {attributes}>{note}<text:p>{text}</text:p></table:table-cell>"


def figure(text, value, kind="float"):
    return cell(text, f'office:value-type="{kind}" office:value="{value}"')


def row(*cells, repeats=1):
    inner = "".join(c if c.startswith("<table:") else cell(c) for c in cells)
    return f'<table:table-row table:number-rows-repeated="{repeats}">{inner}</table:table-row>'


def table(*rows, name="Quiz", style=""):
    start = f'<table:table table:name="{name}" table:style-name="{style}">'
    return f"{start}{row('question', 'answer', 'theme')}{''.join(rows)}</table:table>"


def ods(*tables, manifest=""):
    content = (
        f"<office:document-content {SPACES}>{HIDDEN}{''.join(tables)}</office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": manifest, "content.xml": content})


def test_ods_cells_are_taken_as_displayed():
    note = "<office:annotation><text:p>Check this</text:p></office:annotation>"
    shown = [
        cell("Buenos<text:s/><text:span>Aires</text:span>", note=note),
        figure("007", 7),
        figure("50%", 0.5, "percentage"),
        figure("1,500", 1.5),
        figure("1.500", 1500),
        cell("WAHR", 'office:value-type="boolean" office:boolean-value="true"'),
    ]
    saved = ods(table(*(row(f"Number {n}?", answer) for n, answer in enumerate(shown))))
    assert answers(saved) == ["Buenos Aires", "007", "50%", "1.500", "1,500", "True"]


def test_ods_reports_what_the_spreadsheet_changed_by_its_true_row():
    gap = row('<table:table-cell table:number-columns-repeated="16384"/>', repeats=1_000_000)
    saved = ods(table(gap, row("When?", cell("03/04/27", 'office:value-type="date"'))))
    assert "cell B1000002 into a date" in faults(saved)[1_000_002]


def test_ods_repeats_merges_and_hidden_sheets():
    merged = cell("Birds", 'table:number-rows-spanned="2"')
    twice = cell("Owl", 'table:number-columns-repeated="2"')
    shown = table(row("A?", "Wren", merged), row("B?", "Tit"), row("C?", twice), row("D?", "Cod"))
    saved = ods(shown, table(row("E?", "No"), name="Drafts", style="hid"))
    assert [q.theme for q in questions(saved)] == ["Birds", "Birds", "Owl", ""]
    assert read(saved).notes[-1]["names"] == ["Drafts"]


def test_a_row_repeated_without_end_is_read_once():
    assert answers(ods(table(row("Again?", "Yes", repeats=10**12)))) == ["Yes"]


def test_ods_that_cannot_be_taken():
    assert "password" in refused(ods(table(), manifest="<manifest:encryption-data/>"))
    assert "damaged" in refused(ods("<"))


def test_a_theme_merged_down_the_rows_is_each_rows_theme():
    book = Workbook()
    for cells in [
        ["theme", "question", "answer"],
        ["Birds", "A?", "Owl"],
        [None, "B?", "Tit"],
        [None, "C?", "Cod"],
    ]:
        book.active.append(cells)
    book.active.merge_cells("A2:A3")
    assert [q.theme for q in questions(xlsx(book=book))] == ["Birds", "Birds", ""]


def test_only_filled_cells_become_rows():
    book = Workbook()
    book.active.append(["question", "answer"])
    book.active["XFD1048576"].font = Font(bold=True)
    book.active["A1000000"], book.active["B1000000"] = "Far down?", "Yes"
    [sheet] = sheets_in(xlsx(book=book))
    assert list(sheet.rows) == [(1, ["question", "answer"]), (1_000_000, ["Far down?", "Yes"])]
