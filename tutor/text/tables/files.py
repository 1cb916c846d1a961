"""From a file to text: decode it, or unpack a workbook, or say which other format it is."""

import re
from pathlib import Path
from typing import NamedTuple

from tutor.errors import TutorError
from tutor.text.messages import _

MAX_BYTES = 250_000_000

# What Excel saves on Western and Chinese systems. A wider choice garbles short files.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("gb18030", "cp1252"),
)
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_SUFFIXES = {
    "ARFF": ".arff",
    "gzip": ".gz .tgz",
    "HDF5": ".h5 .hdf5",
    "JSON": ".json .jsonl",
    "MATLAB": ".mat",
    "Numbers": ".numbers",
    "NumPy": ".npy .npz",
    "Parquet": ".parquet",
    "pickle": ".pkl .pickle",
    "R": ".rds .rda .rdata",
    "SAS": ".sas7bdat .xpt",
    "SPSS": ".sav",
    "Stata": ".dta",
    "Word": ".doc .docx",
    "ZIP": ".zip",
}
_OTHER_STARTS = {
    "ARFF": r"(?i)(?:%.*\n|[ \t]*\n)*@relation\s",
    "HTML": r"(?i)\s*<(?:!doctype html|html|table)\b",
    "JSON": r'\s*(?:\[\s*[\[{]|\{\s*")',
    "LIBSVM": r"[-+]?\d+(?: +\d+:[-+.\deE]+){2,} *\n",
    "XML": r"\s*<\?xml\b",
}


class Origin(NamedTuple):
    """The choices that were made in opening a file, which its user may need to correct."""

    encoding: str | None = None  # None for a workbook.
    sheet: str | None = None  # Only if the workbook has others.

    def notes(self, file: str) -> tuple[str, ...]:
        """Sentences for the user. UTF-8 and a lone sheet go without saying."""
        name = Path(file).name
        if self.sheet:
            note = _("Of the sheets in {file}, only '{sheet}' was read.")
            return (note.format(file=name, sheet=self.sheet),)
        if self.encoding in (None, "ascii", "utf-8", "utf-8-sig"):
            return ()
        note = _("{file} was read as {encoding} text. If names look wrong, give --encoding.")
        return (note.format(file=name, encoding=self.encoding),)


def read_file(path: Path, encoding: str | None) -> tuple[str, Origin]:
    """A table's text, with plain line ends. A workbook comes as CSV, with a line for each row."""
    for name, suffixes in _OTHER_SUFFIXES.items():
        if path.suffix.lower() in suffixes.split():
            raise _other_format(name)
    data = _read_bytes(path)
    if data.startswith(_WORKBOOK_STARTS):
        from tutor.text.tables.workbooks import read_workbook

        text, sheet = read_workbook(data)
        return text, Origin(sheet=sheet)
    text, encoding = _decode(data, encoding)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    for name, start in _OTHER_STARTS.items():
        if re.match(start, text[:100_000]):
            raise _other_format(name)
    return text, Origin(encoding)


def _other_format(name: str) -> TutorError:
    message = _("This file is in the {name} format, which is not read. Save the table as CSV.")
    return TutorError(message.format(name=name))


def _read_bytes(path: Path) -> bytes:
    try:
        # A pipe does not know its size beforehand. A file is read faster with no limit.
        most = -1 if path.is_file() else MAX_BYTES + 1
        with path.open("rb") as stream:
            data = b"" if path.stat().st_size > MAX_BYTES else stream.read(most)
        size = max(len(data), path.stat().st_size)
    except OSError as error:
        raise TutorError(_("{reason}. Check the path.").format(reason=error.strerror)) from None
    if size > MAX_BYTES:
        message = _("The file is over the limit of {size} MB. Split it.")
        raise TutorError(message.format(size=MAX_BYTES // 10**6))
    return data


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    if encoding is None:
        import chardet

        found = chardet.detect(
            data,
            include_encodings=_ENCODINGS,
            max_bytes=len(data) + 1,
            prefer_superset=False,
            compat_names=False,
        )
        if (encoding := found["encoding"]) is None:
            if found["mime_type"] == "application/octet-stream":
                raise TutorError(_("This file is not plain text. Save the table as CSV."))
            raise _other_format(str(found["mime_type"]))
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except LookupError:
        message = _("There is no encoding '{encoding}'. Try one such as big5 or cp1251.")
    except ValueError:
        message = _("The file is not {encoding} text. Give its --encoding, or save it as UTF-8.")
    raise TutorError(message.format(encoding=encoding))
