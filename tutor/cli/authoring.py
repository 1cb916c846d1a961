"""`bayes-tutor new`, `check`, `preview` and `export`."""

import argparse

from tutor.catalogue import open_course


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"


def check(args: argparse.Namespace) -> int:
    from tutor.authoring.checking import check_lesson

    entries = open_course(args.path).entries
    errors = warnings = 0
    for entry in entries:
        for finding in check_lesson(entry):
            print(args.look.text(str(finding)), flush=True)
            errors += finding.is_error
            warnings += not finding.is_error
    lessons = _count(len(entries), "lesson")
    print(f"Checked {lessons}: {_count(errors, 'error')}, {_count(warnings, 'warning')}.")
    return int(errors > 0)
