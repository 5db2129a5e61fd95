"""`/hall`. Discord takes it as one command, so its parts make up one cog."""

from cogs.bingo.hall.calling import Calling
from cogs.bingo.hall.controls import Controls
from cogs.bingo.hall.host_panel import HostPanel
from cogs.bingo.hall.lobbies import Lobbies
from cogs.bingo.hall.nights import Nights
from cogs.bingo.hall.paper import Paper
from cogs.bingo.hall.planning import Planning


class Hall(Lobbies, Planning, Nights, Controls, Calling, HostPanel, Paper):
    pass
