"""The documented ways to install the bot."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def read(name):
    return (ROOT / name).read_text("utf-8")


def test_the_systemd_unit_has_a_home_that_it_may_read_and_the_postgres_driver():
    unit = read("docs/bingohall.service").splitlines()
    assert {"StateDirectory=bingohall", "Environment=HOME=/var/lib/bingohall"} <= {*unit}
    assert re.search(r"/opt/bingohall/bin/pip install .*postgres", read("docs/hosting.md"))


def test_the_windows_steps_do_not_depend_on_the_voice_extra():
    (install,) = re.findall(r"Scripts.pip install .*", read("README.md"))
    assert "voice" not in install


def test_the_file_to_double_click_has_windows_line_ends():
    script = (ROOT / "Start Bingo Hall.bat").read_bytes()
    assert script.count(b"\n") == script.count(b"\r\n") > 0


def test_the_systemd_unit_keeps_its_files_private():
    unit = read("docs/bingohall.service").splitlines()
    assert {"StateDirectoryMode=0700", "UMask=0077"} <= {*unit}


def test_git_ignores_the_token_and_copies_of_the_database():
    assert {".env", ".env.txt", "*.db", "*.bak", "*.partial"} <= {*read(".gitignore").splitlines()}


def test_compose_takes_the_name_of_its_volumes_from_the_env_file_and_never_the_folder():
    assert re.search(r"^name: >-\s+\$\{COMPOSE_PROJECT_NAME:\?", read("compose.yaml"), re.M)
    assert "COMPOSE_PROJECT_NAME=" in read("docs/hosting.md")
