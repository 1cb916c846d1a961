"""python -m benchmarks [--quick] [NAME...]: measure every feature, and print Markdown tables."""

import argparse
import compileall
from importlib import import_module
from pathlib import Path

import tutor
from benchmarks.table import print_table

NAMES = (
    "app",
    "lab",
    "assess",
    "readiness",
    "authoring",
    "experiments",
    "coding",
    "pages",
    "classroom",
    "memory",
    "gradebook",
    "exam",
    "diagnosis",
    "wrong_answers",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    parser.add_argument("--quick", action="store_true", help="fewer repeats")
    args = parser.parse_args()
    compileall.compile_dir(Path(tutor.__file__).parent, quiet=1)  # as an installer does
    for name in args.names or NAMES:
        rows = [(name.title(), "Measured", "Target")]
        rows += import_module(f"benchmarks.{name}").measure(args.quick)
        print_table(rows)


if __name__ == "__main__":
    main()
