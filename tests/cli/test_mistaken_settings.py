"""A mistake in the settings must never leave the bot on a database that nobody meant."""

import os
from pathlib import Path

import pytest

from bot.cli.environment import load_settings
from data.database import Database
from tests.postgres import free_port

URL, LEVEL, TOKEN = "BINGOHALL_DATABASE_URL", "BINGOHALL_LOG_LEVEL", "DISCORD_TOKEN"


def refusal(cli, **environment):
    """Return what `run` says, once every command has said the same and created nothing."""
    before = set(Path().iterdir())
    (line,) = cli("run", env=environment).stderr.splitlines()
    for command in ("run", "doctor", "status", "backup copy.db"):
        result = cli(*command.split(), env=environment)
        assert result.exit_code == 1
        assert line.removeprefix("Error: ") in result.output
    assert set(Path().iterdir()) == before
    return line


@pytest.mark.parametrize(
    "url",
    [
        "sqlite://hall.db",
        "sqlite+aiosqlite://hall.db",
        "sqlite://data/hall.db",
        "sqlite://./hall.db",
        "sqlite://~/hall.db",
        "sqlite://me:hunter2@/hall.db",
        "sqlite://",
        "sqlite:///",
        "sqlite:////",
        "sqlite:///.",
        "sqlite:///new/folder/",
        f"sqlite:///folder{os.sep}",
        "sqlite:///:memory:",
        "sqlite:///:memory",
        "sqlite:///file::memory:",
        "sqlite:///file:hall.db",
        "sqlite:///file:hall?mode=memory&uri=true",
        "sqlite:///hall.db?mode=memory",
        "sqlite:///hall.db?timeout=5&vfs=memdb",
        "sqlite:///what?.db",
        "sqlite:///$HOME/hall.db",
        "sqlite:////${STATE_DIRECTORY}/hall.db",
        "sqlite:///%APPDATA%/hall.db",
        "sqlite:///~no-such-user/hall.db",
    ],
)
def test_a_sqlite_url_that_names_no_sure_file_is_refused(cli, url):
    line = refusal(cli, **{URL: url})
    assert "Write sqlite:///hall.db" in line
    assert "hunter2" not in line


@pytest.mark.skipif(os.name != "nt", reason="only Windows has drive letters")
@pytest.mark.parametrize("start", ["sqlite:///", "sqlite:////"])
def test_a_path_with_a_drive_is_taken_with_either_kind_of_slash(start, tmp_path):
    path = tmp_path / "new" / "hall.db"
    assert Database(f"{start}{path}").path == Database(start + path.as_posix()).path == path


@pytest.mark.skipif(os.name == "nt", reason="a full path starts with a drive there, not a slash")
def test_a_full_path_with_three_slashes_is_refused(cli, tmp_path):
    assert f"sqlite:///{tmp_path}/hall.db" in refusal(cli, **{URL: f"sqlite://{tmp_path}/hall.db"})
    nested = tmp_path / tmp_path.relative_to("/") / "hall.db"
    assert Database(f"sqlite:///.{tmp_path}/hall.db").path == nested
    nested.parent.mkdir(parents=True)
    nested.touch()
    assert Database(f"sqlite://{tmp_path}/hall.db").path == nested  # its data is there already


@pytest.mark.parametrize(
    ("written", "file"),
    [
        ("hall.db", "hall.db"),
        ("hall.db?timeout=30", "hall.db"),
        ("new folder/hall.db", "new folder/hall.db"),
        ("~/hall.db", "me/hall.db"),
    ],
)
def test_a_sqlite_url_that_names_a_file_is_taken(written, file, tmp_path, monkeypatch):
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path / "me"))
    monkeypatch.setenv(URL, f"sqlite:///{written}")
    assert Database(load_settings().database_url).path == tmp_path / file


@pytest.mark.parametrize(
    ("name", "setting"),
    [
        ("BINGOHALL_DB_URL", URL),
        ("BINGOHAL_DATABASE_URL", URL),
        ("BINGO_HALL_DATABASE_URL", URL),
        ("BIGNOHALL_DB_URL", URL),
        ("BINGOHALL__DATABASE_URL", URL),
        ("BINGOHALL_DATABSE", URL),
        ("BINGOHALL_DATABASE_URI", URL),
        ("BINGOHALL_DATABASE_ULR", URL),
        ("BINGOHALL_DB", URL),
        ("BINGOHALL_POSTGRES_URL", URL),
        ("BINGOHALL_LOGLEVEL", LEVEL),
        ("BINGOHALL_DISCORD_TOKEN", TOKEN),
        ("BINGOHALL_TOKEN", TOKEN),
        ("DISCORD_TOKNE", TOKEN),
    ],
)
def test_a_misspelt_setting_is_refused_and_the_real_one_named(cli, name, setting):
    line = refusal(cli, **{name: "hunter2"})
    assert f"{name} in the environment is not a setting. Rename it to {setting}" in line
    Path(".env").write_text(f"{name.lower()}=hunter2")
    line += refusal(cli)
    assert f"{name} in .env is not a setting. Rename it to {setting}" in line
    assert "hunter2" not in line


def test_a_misspelling_is_refused_beside_the_docker_images_own_url(cli):
    environment = {URL: "sqlite:///hall.db", "BINGOHALL_DB_URL": "sqlite:///mine.db"}
    assert f"Rename it to {URL}" in refusal(cli, **environment)


@pytest.mark.parametrize(
    ("name", "setting", "value"),
    [
        ("DATABASE_URL", URL, "sqlite:///hall.db"),
        ("DB_URL", URL, "sqlite:///hall.db"),
        ("BINGO_DATABASE_URL", URL, "sqlite:///hall.db"),
        ("LOG_LEVEL", LEVEL, "DEBUG"),
        ("DISCORD_BOT_TOKEN", TOKEN, "made-up"),
    ],
)
def test_a_common_name_counts_only_in_the_file_and_in_the_settings_place(
    cli, name, setting, value, monkeypatch
):
    defaults = load_settings()
    monkeypatch.setenv(name, value)
    assert load_settings() == defaults
    Path(".env").write_text(f"{name}={value}")
    assert f"If it is another program's, set {setting} as well" in refusal(cli)
    Path(".env").write_text(f"{name}=theirs\n{setting}={value}")
    assert load_settings() != defaults


def test_other_programs_variables_do_not_stop_the_bot(monkeypatch):
    defaults = load_settings()
    names = """POSTGRES_PASSWORD POSTGRES_USER POSTGRES_DB DATABASE_USER DB_HOST GITHUB_TOKEN PATH
        DATABASE_ID POSTGRESQL_USER
        DISCORD_CLIENT_ID RUST_LOG OTHERBOT_DATABASE_URL PGSSLMODE BINGOHALL_PORT BINGOHALL_DB_PORT
        BINGOHALL_DATABASE_PORT BINGOHALL_DB_SERVICE_HOST BINGOHALL_DB_PASSWORD"""
    lines = [f"{name}=x" for name in names.split()]
    Path(".env").write_text("\n".join([*lines, "BINGOHALL_DB_URL=", f"# {URL}=x", "not a line"]))
    for name in names.split():
        monkeypatch.setenv(name, os.environ.get(name, "x"))
    assert load_settings() == defaults


@pytest.mark.parametrize(
    "line", ["{}: {}", "{}:{}", "{} {}", "set {}={}", "$env:{}={}", '{}="{}', "{}='{}' x"]
)
def test_a_settings_line_that_cannot_be_read_is_refused(cli, line):
    Path(".env").write_text("OTHER=1\n\n" + line.format(URL, "sqlite:///hunter2.db"))
    said = refusal(cli)
    assert f"Write it as {URL}=value" in said
    assert "hunter2" not in said


@pytest.mark.parametrize(
    ("query", "line", "cause"),
    [
        ("?pgbouncer=true", "", "direct address"),
        ("?gssencmode=require", "", "cannot honour gssencmode=require"),
        ("", "PGSSLMODE=verify-full", "as ?sslmode=verify-full"),
    ],
)
def test_postgres_security_that_would_go_unmet_is_refused(cli, url_of_nothing, query, line, cause):
    Path(".env").write_text(f"{URL}={url_of_nothing}{query}\n{line}")
    said = refusal(cli)
    assert cause in said
    assert "hunter2" not in said


@pytest.fixture
def url_of_nothing():
    return f"postgresql://bingo:hunter2@127.0.0.1:{free_port()}/hall"
