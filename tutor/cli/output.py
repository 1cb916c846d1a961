"""Standard output, for the commands that print and end."""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tutor.look import Look

if TYPE_CHECKING:
    from rich.console import RenderableType


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def show(renderables: "Iterable[RenderableType]", look: Look) -> None:
    from rich.console import Console, Group

    Console(markup=False, emoji=False, highlight=False).print(Group(*renderables))
