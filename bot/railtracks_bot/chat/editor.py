"""Delete this file once background.py and the demo use `outbox.Sender`."""

from .outbox import Sender


class Editor(Sender):
    @property
    def tasks(self) -> Sender:
        return self
