class RuleError(ValueError):
    """Something the rules do not allow. The message is written for the player to read."""


class HopperEmptyError(RuleError):
    """Every ball has been called."""
