"""The lessons of a course by name and title, found without parsing them."""

import re
from pathlib import Path
from typing import NamedTuple

from tutor.errors import Place, TutorError, read_text

MAX_FILE_BYTES = 1_000_000
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
_TITLE = re.compile(r"^ {0,3}# +(.+)", re.MULTILINE)


class Entry(NamedTuple):
    path: Path
    course: str
    id: str
    title: str
    error: TutorError | None = None


class Course(NamedTuple):
    path: Path
    entries: tuple[Entry, ...]

    @property
    def is_one_lesson(self) -> bool:
        return not self.path.is_dir()


def bundled() -> Path:
    """Inside the package when installed from a wheel; beside it in a checkout."""
    package = Path(__file__).parent
    return package / "lessons" if (package / "lessons").is_dir() else package.parent / "lessons"


def split_front_matter(text: str) -> tuple[str, str]:
    """The front matter, and the text with it blanked out so that lines keep their numbers."""
    if found := _FRONT_MATTER.match(text):
        return found[1], "\n" * found[0].count("\n") + text[found.end() :]
    return "", text


def _names(front: str, path: Path) -> dict[str, str]:
    from tutor.document import read_yaml  # few lessons have front matter, and YAML loads slowly

    keys = read_yaml(front, Place(str(path), 2)).mapping("Front matter")
    return {key: keys[key].text(key) for key in ("course", "id") if key in keys}


def read_entry(path: Path) -> Entry:
    name = re.sub(r"^\d+[-_. ]*(?=\D)", "", path.stem)
    entry = Entry(path, path.absolute().parent.resolve().name, name, name)
    try:
        front, text = split_front_matter(read_text(path, MAX_FILE_BYTES))
        names = _names(front, path) if front else {}
    except TutorError as error:
        return entry._replace(error=error)
    title = found[1].rstrip("# \t") if (found := _TITLE.search(text)) else name
    return Entry(path, names.get("course", entry.course), names.get("id", name), title)


def _file_name_order(path: Path) -> list[str]:
    return [
        part.zfill(20) if k % 2 else part
        for k, part in enumerate(re.split(r"(\d+)", path.name.casefold()))
    ]


def _is_lesson(path: Path) -> bool:
    name = path.name.lower()
    return name.endswith(".md") and name != "readme.md" and not name.startswith((".", "~"))


def open_course(path: Path | None = None) -> Course:
    """A folder of lessons, or one lesson. A broken lesson is listed with its error."""
    path = path or bundled()
    if not path.is_dir():
        entry = read_entry(path)
        if entry.error:
            raise entry.error
        return Course(path, (entry,))
    entries: dict[tuple[str, str], Entry] = {}
    listed = []
    for file in sorted(filter(_is_lesson, path.glob("*")), key=_file_name_order):
        entry = read_entry(file)
        twin = entries.setdefault((entry.course, entry.id), entry)
        if twin is not entry:
            message = f"This lesson and {twin.path.name} are both called '{entry.id}'. Rename one."
            entry = entry._replace(error=TutorError(message, Place(str(file), 1)))
        listed.append(entry)
    if not listed:
        raise TutorError("This folder has no lessons. A lesson is a .md file.", Place(str(path)))
    return Course(path, tuple(listed))
