"""The command line. Each command imports what it needs only when it runs."""

import argparse
import atexit
import errno
import gc
import io
import os
import sys
from importlib import import_module

from tutor.cli.arguments import parse_arguments
from tutor.cli.language import choose_language, fall_back_unless_shown
from tutor.errors import TutorError
from tutor.text.charset import UNACCENTED, shows_unicode
from tutor.text.look import Look, printable
from tutor.text.messages import _

_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF)


def _locale() -> str:
    """The locale's name. Over SSH it is the client's, which this host may not have."""
    every, own, general = (os.environ.get(key, "") for key in ("LC_ALL", "LC_CTYPE", "LANG"))
    if own == "C.UTF-8":  # Python's stand-in for a locale that it cannot use
        return every or general
    return every or own or general


def _terminal_is_utf8() -> bool:
    return "utf" in sys.stdout.encoding.lower() and shows_unicode(_locale())


def _is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def _prepare_streams() -> None:
    """Make files and pipes UTF-8. Windows gives them a code page, which loses other scripts."""
    sys.stdin = sys.stdin or io.StringIO()  # None, if the caller closed it
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_utf8 = not stream.isatty() and shows_unicode(_locale())
            errors = "replace" if stream is sys.stdin else UNACCENTED
            stream.reconfigure(encoding="utf-8" if is_utf8 else None, errors=errors)


def _drop_unwritten() -> None:
    """Discard output that cannot be written, or Python would complain of it on exit."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _run(args: argparse.Namespace) -> int:
    """Load and run the command, and give its exit status."""
    # On matrices this small, the threads of the linear algebra library cost more than they save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    module, function = args.run.split(":")
    gc.disable()  # imports make many objects and no garbage
    command = getattr(import_module(f"tutor.cli.{module}"), function)
    gc.freeze()
    gc.enable()
    gc.set_threshold(10_000)  # workings are many small objects, which mostly stay in use
    atexit.register(gc.freeze)  # or Python would search them all for garbage on its way out
    status = 1  # stands if the reader leaves, as `| head` does, before the command has finished
    try:
        status = command(args) or 0
        sys.stdout.flush()
    except BrokenPipeError:
        pass
    return status


def _explain(error: Exception) -> str:
    """The message for an error that no command expected."""
    if isinstance(error, OSError) and error.errno in _CANNOT_WRITE:
        message = _("The output could not be written ({reason}). Send it somewhere else.")
        return message.format(reason=error.strerror)
    if os.environ.get("BAYES_TUTOR_DEBUG"):
        raise error
    return _(
        "Bayes Tutor has met a fault of its own ({fault}). Your answers are saved. To see where, "
        "run it again with BAYES_TUTOR_DEBUG=1."
    ).format(fault=printable(repr(error))[:200])


def main(argv: list[str] | None = None) -> int:
    """Run a command line, and give its exit status. Errors become one message on stderr."""
    args = parse_arguments(sys.argv[1:] if argv is None else argv)
    choose_language(args)
    _prepare_streams()
    if sys.stdout is None:
        message = _("Standard output is closed, so nothing was done. Send it to a file.")
        print(message, file=sys.stderr)
        return 1
    fall_back_unless_shown(_locale())
    args.look = Look(ascii=getattr(args, "ascii", False) or not _terminal_is_utf8())
    args.plain = getattr(args, "plain", False) or not _is_interactive()
    try:
        return _run(args)
    except TutorError as error:
        print(args.look.text(str(error)), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        print(_explain(error), file=sys.stderr)
        return 1
    finally:
        _drop_unwritten()
