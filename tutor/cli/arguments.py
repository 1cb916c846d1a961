"""Every command and its flags."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

_PATH: dict[str, Any] = {
    "nargs": "?",
    "type": Path,
    "metavar": "PATH",
    "help": "a lesson or a folder of lessons (default: the bundled course)",
}


def _whole(low: int, high: int = 10**9) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or not low <= int(text[:20]) <= high:
            raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high}")
        return int(text)

    return read


def _share(text: str) -> float:
    try:
        return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        raise argparse.ArgumentTypeError("give a share such as 0.3 or 30%") from None


def _flag(parser: Any, name: str, help: str, **options: Any) -> None:
    parser.add_argument(name, action="store_true", help=help, **options)


def _parser() -> argparse.ArgumentParser:
    # These may come before or after the command, so neither place may set a default.
    common = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    _flag(common, "--plain", "work line by line, for screen readers, pipes and slow links")
    _flag(common, "--ascii", "draw with 7-bit ASCII only")
    parser = argparse.ArgumentParser(
        prog="bayes-tutor",
        description="Learn Bayes decision theory in a terminal. Without a command: learn.",
        parents=[common],
    )
    parser.set_defaults(run="learn:learn", path=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, run: str, help: str, of: Any = commands) -> argparse.ArgumentParser:
        added: argparse.ArgumentParser = of.add_parser(
            name, help=help, description=help, parents=[common]
        )
        added.set_defaults(run=run)
        return added

    command("learn", "learn:learn", "work through the lessons").add_argument("path", **_PATH)

    practice = command(
        "practice", "assess:practice", "endless exercises, weak and due skills first"
    )
    practice.add_argument("path", **_PATH)

    quiz = command("quiz", "assess:quiz", "a self-test with no help; score and review at the end")
    quiz.add_argument("path", **_PATH)
    quiz.add_argument("--questions", type=_whole(1, 200), metavar="N", help="default: 10")
    quiz.add_argument(
        "--seed", type=_whole(0), metavar="S", help="the same seed gives the same quiz"
    )

    lab = command("lab", "lab:lab", "change priors, densities and losses, and watch the decision")
    lab.add_argument("problem", nargs="?", type=Path, metavar="PROBLEM.yaml")
    command("pad", "lab:pad", "draw a digit, and see how it is read")

    report = command(
        "report", "report:report", "show progress: your own, or with a roster the class's"
    )
    report.add_argument("path", **_PATH)
    formats = report.add_mutually_exclusive_group()
    _flag(formats, "--json", "one object per learner and lesson")
    _flag(formats, "--csv", "for a spreadsheet")
    _flag(formats, "--markdown", "the work itself, to keep")

    solve = command("solve", "solve:solve", "print a problem's worked solution, with plots")
    solve.add_argument("problem", type=Path, metavar="PROBLEM.yaml")
    _flag(solve, "--json", "print every quantity as JSON")

    experiment = command(
        "experiment", "experiment:experiment", "split, fit, classify, and count the errors"
    )
    experiment.add_argument(
        "source", metavar="SOURCE", help="a problem file, a CSV file, or digits"
    )
    experiment.add_argument(
        "--samples", type=_whole(2), metavar="N", help="to draw per class (default: 100)"
    )
    experiment.add_argument(
        "--seed",
        type=_whole(0, 2**32 - 1),
        metavar="S",
        help="for the draw and the split (default: 0)",
    )
    experiment.add_argument(
        "--label", metavar="COLUMN", help="the column of classes (default: the last)"
    )
    experiment.add_argument("--test", metavar="FILE", help="a CSV file of test rows")
    experiment.add_argument(
        "--test-share", type=_share, metavar="F", help="the share of the rows to test on"
    )
    experiment.add_argument(
        "--model",
        choices=("full", "shared", "diagonal", "binary", "true"),
        help="the class model (default: full)",
    )
    experiment.add_argument(
        "--loss", metavar="FILE", help="a loss table: row = action, column = true class"
    )
    experiment.add_argument(
        "--predictions", metavar="FILE", help="write each test row's posteriors and decisions"
    )
    _flag(experiment, "--json", "print the figures as JSON")

    new = command("new", "authoring:new", "start a lesson")
    new.add_argument("path", type=Path, metavar="PATH")
    command("check", "authoring:check", "find every fault in lessons").add_argument("path", **_PATH)
    preview = command("preview", "authoring:preview", "see a lesson live while you edit it")
    preview.add_argument("path", type=Path, metavar="PATH")

    export = command("export", "authoring:export", "write numbered worksheets and their key")
    export.add_argument("path", type=Path, metavar="PATH")
    export.add_argument(
        "--variants", type=_whole(1, 1000), default=1, metavar="N", help="how many worksheets"
    )
    export.add_argument("--output", type=Path, metavar="FOLDER", help="where to write them")

    mark = command("mark", "mark:mark", "mark one answer per blank, and store nothing")
    mark.add_argument("lesson", type=Path, metavar="LESSON.md")
    mark.add_argument("answers", nargs="*", metavar="-- ANSWER", help="in the order of the blanks")
    mark.add_argument(
        "--variant",
        type=_whole(0),
        default=0,
        metavar="N",
        help="0, the default, is the lesson's own",
    )
    _flag(mark, "--json", "print the verdicts as JSON")

    roster = commands.add_parser("roster", help="manage a class's learners")
    actions = roster.add_subparsers(title="actions", metavar="ACTION", required=True)
    add = command("add", "roster:add", "add learners, and print their codes", actions)
    add.add_argument("names", nargs="+", metavar="NAME")
    import_ = command("import", "roster:import_", "add the learners in a spreadsheet", actions)
    import_.add_argument("file", type=Path, metavar="FILE.csv")
    import_.add_argument(
        "--column", metavar="NAME", help="the column of names, or two joined by a comma"
    )
    list_ = command("list", "roster:list_", "list the learners", actions)
    reset = command("reset", "roster:reset", "give a learner a new code", actions)
    remove = command("remove", "roster:remove", "take a learner off the roster", actions)
    for action in (reset, remove):
        action.add_argument("login", metavar="LOGIN")
    for action in (add, import_, list_, reset):
        _flag(action, "--json", "print it as JSON")

    serve = command("serve", "serve:serve", "serve the tutor to the roster over SSH")
    serve.add_argument("path", **_PATH)
    serve.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="default: this machine only"
    )
    serve.add_argument(
        "--port", type=_whole(0, 65535), default=2222, metavar="P", help="default: 2222"
    )
    serve.add_argument(
        "--max-connections", type=_whole(1, 2000), default=300, metavar="N", help="default: 300"
    )
    serve.add_argument(
        "--idle-minutes",
        type=_whole(1, 10_000),
        default=30,
        metavar="M",
        help="end a connection that sends no key for this long (default: 30)",
    )
    return parser


def parse_arguments(argv: list[str]) -> argparse.Namespace:
    """Answers are split off first: argparse loses them when flags stand between."""
    at = argv.index("--") if "--" in argv and "mark" in argv[: argv.index("--")] else len(argv)
    parser = _parser()
    args, rest = parser.parse_known_args(argv[:at])
    if rest and (not hasattr(args, "answers") or any(word.startswith("--") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    args.answers = [*getattr(args, "answers", []), *rest, *argv[at + 1 :]]
    return args
