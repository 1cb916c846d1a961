"""A workbook's first sheet as CSV text, within limits.

A tiny file can describe a huge sheet, and calamine ends the whole process when it cannot allocate
one. So `sheet_to_csv.py` reads it in a process of its own.
"""

import subprocess
import sys
from pathlib import Path

from tutor.errors import TutorError
from tutor.text.messages import _
from tutor.text.tables import sheet_to_csv
from tutor.text.tables.cells import tidy

_MAX_SECONDS = 60


def read_workbook(data: bytes) -> tuple[str, str | None]:
    """The first visible sheet that holds anything; and its name, if there are other sheets."""
    command = [sys.executable, "-P", str(Path(sheet_to_csv.__file__))]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_MAX_SECONDS)
    except subprocess.TimeoutExpired:
        message = _("The workbook took over {seconds} seconds to read. Save the table as CSV.")
        raise TutorError(message.format(seconds=_MAX_SECONDS)) from None
    if done.returncode == sheet_to_csv.UNREADABLE:
        message = _(
            "This file cannot be read as a workbook ({reason}). Save the table as CSV, or as "
            ".xlsx with no password."
        )
        reason = done.stderr.rpartition(b"\n")[2].decode()
        raise TutorError(message.format(reason=tidy(reason)[-100:]))
    if done.returncode:
        raise _too_large()
    name, text = done.stdout.decode().split("\n", 1)
    return text, tidy(name) or None


def _too_large() -> TutorError:
    message = _(
        "The workbook is over the limit of {cells:,} cells in a sheet, or {size} MB unpacked. "
        "Delete any stray cells far from the table, or save it as CSV."
    )
    size = sheet_to_csv.MAX_UNPACKED // 10**6
    return TutorError(message.format(cells=sheet_to_csv.MAX_CELLS, size=size))
