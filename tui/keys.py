"""Key bindings that name their typed command, and that act in the order in which keys are pressed."""

from textual import events
from textual.binding import Binding
from textual.widget import Widget


def key(keys: str, action: str, label: str, typed: str, *, show: bool = True) -> Binding:
    """`typed` is the command that does the same. The help is built from it."""
    return Binding(keys, action, label, show=show, tooltip=typed)


async def run_binding_now(widget: Widget, event: events.Key) -> bool:
    """Act on a bound key before the next key is read.

    Textual lets a bound key bubble up to the app while later letters go straight to the widget, so a quick
    typist's next line could join the one that Enter had not yet sent.
    """
    active = widget.screen.active_bindings.get(event.key)
    if active is None:
        return False
    event.stop()
    event.prevent_default()
    await widget.app.run_action(active.binding.action, active.node)
    return True
