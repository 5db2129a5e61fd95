from pathlib import Path

import pytest

from bot.settings import Settings

ROOT = Path(__file__).parents[2]
TOKEN = "made-up.token_1"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN={}",
        "  DISCORD_TOKEN = {}  ",
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN=“{}”",
        "DISCORD_TOKEN=Bot {}",
        "export discord_token='Bot {} ' # café",
    ],
)
def test_env_works_as_people_save_it(encoding, line):
    text = line.format(TOKEN) + "\r\nBINGOHALL_LOG_LEVEL=debug\r\nOTHER=1"
    Path(".env").write_bytes(text.encode(encoding))
    settings = Settings()
    assert (settings.discord_token.get_secret_value(), settings.log_level) == (TOKEN, "DEBUG")
    assert TOKEN not in repr(settings)


def test_a_password_and_a_windows_path_stay_as_written():
    for written, read in (
        ("postgresql://me:pa${ss}è@host/db", "postgresql://me:pa${ss}è@host/db"),
        (r'"sqlite:///C:\new\table.db"', "sqlite:///C:/new/table.db"),
    ):
        Path(".env.txt").write_bytes(f"BINGOHALL_DATABASE_URL={written}".encode("cp1252"))
        assert Settings().database_url == read
    assert Settings(discord_token=TOKEN).discord_token.get_secret_value() == TOKEN


def test_an_argument_beats_the_environment_which_beats_the_file(monkeypatch):
    Path(".env").write_text("BINGOHALL_DATABASE_URL=sqlite:///file.db")
    assert Settings().database_url == "sqlite:///file.db"
    monkeypatch.setenv("BINGOHALL_DATABASE_URL", "sqlite:///environment.db")
    assert Settings().database_url == "sqlite:///environment.db"
    assert Settings(database_url="sqlite:///argument.db").database_url == "sqlite:///argument.db"


def test_the_example_file_as_it_comes_gives_the_defaults(tmp_path):
    Path(".env").write_bytes((ROOT / ".env.example").read_bytes())
    settings = Settings()
    assert settings.discord_token is None
    assert settings.database_url == f"sqlite+aiosqlite:///{tmp_path / 'home' / 'hall.db'}"
