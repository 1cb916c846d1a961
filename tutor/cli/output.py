"""Standard output, for the commands that print and end."""

import io
import json
import os
import stat
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.text import Text


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def print_csv(header: Sequence[str], rows: Iterable[Sequence[str | float | None]]) -> None:
    """Print CSV, with the byte-order mark by which Excel knows UTF-8."""
    from tutor.text.tables import write_table

    write_table(table := io.StringIO(), header, rows)
    sys.stdout.buffer.write(table.getvalue().encode("utf-8-sig"))


def flush_to_disk() -> None:
    """See that what was printed has arrived. A full network disk says so only when synced."""
    sys.stdout.flush()
    with suppress(io.UnsupportedOperation):  # not a real stream
        if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
            os.fsync(sys.stdout.fileno())


def show(lines: "Iterable[Text]") -> None:
    """Print lines that are laid out already. Only one that is too long is wrapped again."""
    from rich.console import Console, Group
    from rich.segment import Segments
    from rich.text import Text

    console = Console(markup=False, emoji=False, highlight=False)
    width = console.width
    shown = (
        Segments(Text.assemble(line).render(console, end="\n")) if line.cell_len <= width else line
        for line in lines
    )
    console.print(Group(*shown))
