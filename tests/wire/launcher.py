"""`python -m tests.wire.launcher PORT ARGUMENTS...` is `bingohall`, aimed at the stand-in."""

import os
import sys

import discord
import yarl

from tests.support.loopback import refuse_other_hosts


def aim_at(port):
    sys.addaudithook(refuse_other_hosts)
    discord.http.Route.BASE = f"{os.environ['STAND_IN_SCHEME']}://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")


if __name__ == "__main__":
    from bot.cli import main

    aim_at(sys.argv[1])
    main(sys.argv[2:], prog_name="bingohall")
