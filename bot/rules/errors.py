from bot.rules.message import Message, Value, mark


class RuleError(ValueError):
    """Something the rules do not allow. `message` is for the player to read; `str()` is English."""

    def __init__(self, text: str | Message, /, **values: Value) -> None:
        self.message = Message(text, values) if isinstance(text, str) else text
        super().__init__(str(self.message))


class HopperEmptyError(RuleError):
    """Every ball has been called."""


class NotHostError(RuleError):
    def __init__(self, round_id: int, host_id: int) -> None:
        super().__init__(
            mark("Only the game's host, a co-host or someone with Manage Messages, can do that.")
        )
        self.round_id, self.host_id = round_id, host_id


class TooFewChipsError(RuleError):
    """A player cannot afford something. Code that knows the wallet adds how to get more."""
