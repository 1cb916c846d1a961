"""The Esc menu, which offers all that a screen can do: editors and browsers keep some keys."""

from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar, TypeVar

from textual import events
from textual.binding import Binding

from tutor.terminal.window import FooterKey, keys_for
from tutor.text.actions import Action, key_name
from tutor.text.messages import _
from tutor.text.wording import other_language
from tutor.tui.screens.base import Bindings, TutorScreen
from tutor.tui.screens.dialogs import Confirm, Item, Menu

T = TypeVar("T")
_WAYS_OUT = ("contents", "leave")
_EVERYWHERE = ("glossary", "ascii", "quit")  # the app's own, whose keys work on any screen


class ActionScreen(TutorScreen[T]):
    """Its keys, its footer and its Esc menu all come from one list of actions."""

    BINDINGS: ClassVar[Bindings] = [Binding("escape", "menu")]

    def actions(self) -> list[Action]:
        raise NotImplementedError

    def perform(self, action: Action) -> None:
        if action.run and action.available:
            action.run()

    def footer_keys(self) -> list[FooterKey]:
        return super().footer_keys() + keys_for(self.actions(), has_glossary=self.has_glossary)

    def on_key(self, event: events.Key) -> None:
        if bound := [action for action in self.actions() if event.key in action.keys]:
            event.stop()
            with self.refusals():
                self.action_perform(max(bound, key=lambda action: action.available).id)

    def action_perform(self, name: str) -> None:
        action = next(each for each in self.actions() if each.id == name)
        if action.confirm:
            question = Confirm(action.label, action.confirm)
            self.ask(question, lambda is_sure: self.perform(action) if is_sure else None)
        else:
            self.perform(action)

    def action_menu(self) -> None:
        """Open the menu. Any way out comes first, so that Esc and Enter leave."""
        actions = {action.id: action for action in self.actions() if action.available}
        items = [
            Item(action.label, f"perform({action.id!r})", action.description, key_of(action))
            for action in sorted(actions.values(), key=lambda action: action.id not in _WAYS_OUT)
            if action.id not in _EVERYWHERE
        ]
        look = self.look.pick(_("Draw in ASCII"), _("Draw in Unicode"))
        saving = actions["quit"].description if "quit" in actions else ""
        language = other_language(self.look)
        items.append(Item(language, "app.language", _("switch the language")))
        if self.has_glossary:
            note = _("look up a word or a symbol")
            items.append(Item(_("Glossary"), "app.glossary", note, key_name("f2")))
        items.append(Item(look, "app.toggle_ascii", key=key_name("ctrl+y")))
        items.append(Item(_("Quit"), "app.quit", saving, key_name("ctrl+q")))
        self.ask(Menu(_("Menu"), items), self.run_action)


def key_of(action: Action) -> str:
    """The name of an action's main key. A letter keeps its case, which matters."""
    key = action.keys[0] if action.keys else ""
    return key_name(key) if len(key) > 1 else key


def carried_out_by(
    runs: Mapping[str, Callable[[], None] | None], actions: Iterable[Action]
) -> list[Action]:
    """The actions that have keys, with the screen's own way to run some. None turns one off."""
    completed = (each._replace(run=runs.get(each.id, each.run)) for each in actions if each.keys)
    return [action._replace(available=action.run is not None) for action in completed]
