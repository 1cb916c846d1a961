"""What stands round the body of every screen: a title bar, a footer of keys, a list's pointer."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.text import Text

from tutor.terminal.lines import spread, styled
from tutor.text.actions import Action, key_name
from tutor.text.look import ACCENT, MUTED, Look
from tutor.text.messages import N_, _

LEAST_WINDOW, MAX_WINDOW = (50, 16), (500, 200)  # columns and rows
POINTER_WIDTH = 3
POINTER_STYLE = f"bold {ACCENT}"
_NAMES = {
    "enter": N_("Enter"),
    "escape": N_("Esc"),
    # Translators: the space bar.
    "space": N_("Space"),
    "tab": N_("Tab"),
}
# One of a pair of arrows stands for both.
_ARROWS = {"down": ("↑↓", N_("Up/Dn")), "right": ("←→", N_("Lt/Rt"))}


class FooterKey(NamedTuple):
    """A key in the footer."""

    key: str  # Textual's name for it
    label: str  # translated; without one, the key is left out


def title_line(title: Text, status: Text | str, width: int, look: Look) -> Text:
    return spread(Text.assemble(" ", title), Text.assemble(status, " "), width, look)


def pointer(look: Look) -> str:
    """The margin of a list's chosen row."""
    return look.pick(" ▸ ", " > ")


def keys_for(actions: Iterable[Action], *, has_glossary: bool) -> list[FooterKey]:
    """The footer of a screen that has these actions, and a menu of them."""
    return [
        *(
            FooterKey(action.keys[0], action.footer)
            for action in actions
            if action.available and action.keys and action.id not in ("glossary", "quit")
        ),
        FooterKey("f2", _("glossary") if has_glossary else ""),
        FooterKey("escape", _("menu")),
        FooterKey("ctrl+q", _("quit")),
    ]


def _short_name(key: str, look: Look) -> str:
    if key in _ARROWS:
        arrows, words = _ARROWS[key]
        return look.pick(arrows, _(words))
    if key.startswith("ctrl+"):
        return "^" + key.removeprefix("ctrl+").upper()
    if key in _NAMES:
        return _(_NAMES[key])
    return key if len(key) == 1 else key_name(key)


def _item(shown: FooterKey, look: Look) -> Text:
    name = _short_name(shown.key, look)
    item = styled(look, (name, f"bold {ACCENT}"), (f" {shown.label}", MUTED))
    item.apply_meta({"key": shown.key})
    if shown.key in _ARROWS:
        item.apply_meta({"key": "up" if shown.key == "down" else "left"}, 0, len(name) // 2)
    return item


def footer_line(keys: Sequence[FooterKey], width: int, look: Look) -> Text:
    """The keys that fit, each with the meta `key`. The later go first, but never the last two."""
    items = [_item(shown, look) for shown in keys if shown.label]
    while True:
        for margin, gap in ((" ", "   "), (" ", "  "), ("", "  ")):
            line = Text.assemble(margin, Text(gap).join(items))
            if line.cell_len <= width or len(items) < 3:
                return line
        del items[-3]
