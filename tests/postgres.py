"""A throwaway PostgreSQL server on loopback.

`python -m tests.postgres COMMAND...` runs a command with the server's URL in TEST_POSTGRES_URL.
"""

import os
import shutil
import socket
import subprocess
import sys
import uuid
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import asyncpg

# Set for a run that is about PostgreSQL.
SERVER_URL = os.environ.get("TEST_POSTGRES_URL")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


async def new_database(server_url=SERVER_URL, template="template1"):
    name = f"test_{uuid.uuid4().hex}"
    server = await asyncpg.connect(f"{server_url}/postgres")
    await server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    await server.close()
    return f"{server_url}/{name}"


class Server:
    def __init__(self, folder):
        found = shutil.which("pg_ctl") or max(
            Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None
        )
        if found is None:
            raise SystemExit("PostgreSQL is not installed. On Debian: apt-get install postgresql")
        self._pg_ctl, self._folder, self._port = found, folder, free_port()
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(folder, self._user)
        self.url = f"postgresql://bingo@127.0.0.1:{self._port}"
        self._control("init", "-o", "-U bingo -A trust -E UTF8 --no-locale --no-sync")

    def _control(self, *arguments):
        command = [self._pg_ctl, "-s", "-w", "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True)

    def demand_tls_and_password(self, certificate, key, password):
        """Serve only over TLS, and take the password as typed, as an impostor would."""
        data = Path(self._folder, "data")
        for source, name in ((certificate, "server.crt"), (key, "server.key")):
            shutil.copy(source, data / name)
            (data / name).chmod(0o600)
            if self._user:
                shutil.chown(data / name, self._user)
        (data / "postgresql.auto.conf").write_text("ssl = on\n")
        (data / "pg_hba.conf").write_text("hostssl all all 127.0.0.1/32 password\n")
        subprocess.run(
            [Path(self._pg_ctl).with_name("postgres"), "--single", "-D", "data", "postgres"],
            input=f"ALTER ROLE bingo PASSWORD '{password}'\n".encode(),
            cwd=self._folder,
            user=self._user,
            capture_output=True,
            check=True,
        )

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k '' -N 200"
        self._control("start", "-l", "log", "-o", options)

    def stop(self):
        """As abruptly as a crash."""
        if (Path(self._folder) / "data/postmaster.pid").exists():
            self._control("stop", "-m", "immediate")


@contextmanager
def throwaway():
    with TemporaryDirectory(prefix="bingohall-postgres-") as folder:
        server = Server(folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()


if __name__ == "__main__":
    with throwaway() as server:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "TEST_POSTGRES_URL": server.url}))
