"""`/hall`. Discord takes it as one command, so its parts make up one cog."""

from cogs.bingo.hall.calling import Calling
from cogs.bingo.hall.controls import Controls
from cogs.bingo.hall.opening import Opening


class Hall(Opening, Controls, Calling):
    pass
