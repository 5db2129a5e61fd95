class RuleError(ValueError):
    """Something the rules do not allow. The message is written for the player to read."""


class HopperEmptyError(RuleError):
    """Every ball has been called."""


class NotHostError(RuleError):
    def __init__(self, round_id: int, host_id: int) -> None:
        super().__init__(
            "Only the game's host, a co-host or someone with Manage Messages, can do that."
        )
        self.round_id, self.host_id = round_id, host_id


class TooFewChipsError(RuleError):
    """Whoever knows the wallet adds how to get more."""
