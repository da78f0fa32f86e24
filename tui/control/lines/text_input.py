"""What the controller needs of the entry line, so that it need not know Textual."""

from typing import Protocol


class TextInput(Protocol):
    is_refused: bool
    """Whether it still holds a line that was entered and refused."""

    @property
    def value(self) -> str: ...

    def mark_refused(self) -> None: ...

    def set_line(self, text: str) -> None: ...

    def split(self) -> tuple[str, str]: ...
