import asyncio

import pytest
from click.testing import CliRunner

from bot.cli import main


@pytest.fixture
def cli():
    def run(*arguments, **options):
        return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)

    return run


@pytest.fixture
def cli_beside(cli):
    """For a test that has a bot running: the command gets a thread, and so a loop, of its own."""
    return lambda *arguments, **options: asyncio.to_thread(cli, *arguments, **options)
