"""The one error that users are meant to see."""


class Refusal(Exception):
    """What was asked cannot be done, and nothing has changed.

    `cause` is plain text and may quote the user. `hint` is the next step: it is our own words alone, since
    its `backticks` are shown as code.
    """

    def __init__(self, cause: str, hint: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.hint = hint
