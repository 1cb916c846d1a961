"""The signals on which the tutor must give the terminal back, and end. POSIX only."""

import signal
from collections.abc import Callable


def end_on_signals(end: Callable[[], object]) -> Callable[[], None]:
    """Call `end` on SIGTERM or SIGHUP. The result puts the earlier handlers back."""
    handlers = {
        number: signal.signal(number, lambda *_: end())
        for number in (signal.SIGTERM, signal.SIGHUP)
    }

    def restore() -> None:
        for number, handler in handlers.items():
            signal.signal(number, handler)

    return restore
