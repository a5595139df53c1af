"""Reads a workbook's sheets, in time that grows with the filled cells only."""

from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile

from bot.sheets import ods, xlsx
from bot.sheets.cells import Worksheet
from bot.sheets.faults import LARGEST_UNPACKED, BadFile, BadRow
from bot.sheets.grid import Row, Sheet


def sheets_in(content: bytes) -> Iterator[Sheet]:
    size = 0
    try:
        for worksheet in _worksheets(content):
            rows = list(_rows(worksheet))
            # One stored text may fill any number of cells.
            size += sum(len(str(cell)) for _, row in rows for cell in row)
            if size > LARGEST_UNPACKED:
                raise BadFile("unpacked_too_large", limit=LARGEST_UNPACKED)
            yield Sheet(rows, worksheet.name, hidden=worksheet.hidden)
    except BadFile:
        raise
    except Exception as error:  # the zip, XML and workbook errors have no common base
        raise BadFile("damaged_workbook") from error


def _worksheets(content: bytes) -> Iterator[Worksheet]:
    with ZipFile(BytesIO(content)) as archive:
        # ZipFile never unpacks more than a member declares.
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            raise BadFile("unpacked_too_large", limit=LARGEST_UNPACKED)
        if xlsx.recognises(archive):
            yield from xlsx.worksheets(content)
        elif ods.recognises(archive):
            yield from ods.worksheets(archive)
        else:
            raise BadFile("other_spreadsheet")


def _rows(worksheet: Worksheet) -> Iterator[tuple[int, Row]]:
    """The filled rows. A cell that is merged downwards is repeated in each of its rows."""
    merged: dict[int, tuple[int, str | BadRow]] = {}
    for number, own in worksheet.rows.items():
        cells = {column: cell for column, (last, cell) in merged.items() if number <= last} | own
        for column, cell in own.items():
            if last := worksheet.merged.get((number, column)):
                merged[column] = (last, cell)
        yield number, [cells.get(column, "") for column in range(max(cells) + 1)]
