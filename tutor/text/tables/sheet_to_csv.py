"""A program that turns the workbook on stdin into CSV on stdout, under a cap on its memory.

The first line out is the sheet's name, or is empty if the workbook has only one sheet. If it
cannot be read, the last line on stderr says why.
"""

import csv
import io
import sys
import zipfile
from contextlib import suppress
from typing import TextIO

MAX_CELLS = 5_000_000
MAX_UNPACKED = 250_000_000
UNREADABLE, TOO_LARGE = 3, 4  # Exit codes.

_MAX_MEMORY = 1_000_000_000
_EXACT_BELOW = 1e15  # A spreadsheet keeps 15 digits.


def _text(cell: object) -> str:
    """A cell on one line. A whole number keeps every digit, since it may be someone's id."""
    if isinstance(cell, (float, int)) and not isinstance(cell, bool):
        if abs(cell) >= _EXACT_BELOW:
            return f"{cell:.14e}"
        return str(int(cell) if cell % 1 == 0 else cell)
    return " ".join(str(cell).split())


def _convert(data: io.BytesIO, out: TextIO) -> None:
    """Rows go out as they are made: the sheet and its text may not both fit under the cap."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

    if zipfile.is_zipfile(data):
        with zipfile.ZipFile(data) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise MemoryError
    data.seek(0)
    workbook = load_workbook(data)
    names = [
        sheet.name
        for sheet in workbook.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    for name in names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        if not sheet.end:
            continue
        if (sheet.end[0] + 1) * sheet.width > MAX_CELLS:
            raise MemoryError
        print(_text(name) if len(names) > 1 else "", file=out)
        writer, size = csv.writer(out, lineterminator="\n"), 0
        for row in sheet.iter_rows():
            size += writer.writerow(map(_text, row))
            if size > MAX_UNPACKED:  # A text that many cells share is stored only once.
                raise MemoryError
        return
    print(file=out)


def main() -> int:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # A lower cap is already set, or the system has none.
            resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        with io.TextIOWrapper(sys.stdout.buffer, "utf-8", errors="replace", newline="") as out:
            _convert(io.BytesIO(sys.stdin.buffer.read()), out)
    except MemoryError:
        return TOO_LARGE
    except BaseException as error:  # A panic in calamine is not an Exception.
        sys.stderr.buffer.write(f"\n{_text(error)}".encode(errors="replace"))
        return TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE  # Its own limit.
    return 0


if __name__ == "__main__":
    sys.exit(main())
