"""The failures that the command line reports in one line."""


class UserError(Exception):
    """Something the user can put right. The message is one line and says what to do."""


class FlashFull(UserError):
    pass


class LinkError(UserError):
    """The board is no longer answering commands."""


class BoardTimeout(LinkError):
    pass


class BoardRestarted(LinkError):
    pass


class BoardError(UserError):
    """An exception raised on the board: `kind` is its class's name."""

    def __init__(self, traceback: str, output: str = "") -> None:
        last_frame = traceback.rfind('\n  File "')
        summary = traceback[traceback.find("\n", last_frame + 1) + 1 :] if last_frame >= 0 else ""
        kind, _, message = (summary or traceback).partition(":")
        self.kind = kind.strip()
        self.message = message.strip()
        self.traceback = traceback
        self.output = output
        super().__init__(f"{self.kind}: {self.message}")
        self.add_note(f"On the board:\n{output[-2000:]}{traceback}")
