"""PostgreSQL as hosting services hand it out: long URLs, a pooler, and a network in between."""

import asyncio
import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy import make_url, text

from data.database import Database
from data.errors import StorageError, UnusableDatabaseError
from tests.postgres import free_port

pytestmark = pytest.mark.postgres


async def setting(url, name):
    db = Database(url)
    try:
        await db.open()
        return await db.read(lambda connection: connection.scalar(text(f"SHOW {name}")))
    finally:
        await db.close()


async def test_libpqs_parameters_are_understood(url):
    query = "sslmode=prefer&channel_binding=require&connect_timeout=5&application_name=bingo"
    assert await setting(f"{url}?{query}", "application_name") == "bingo"
    with pytest.raises(StorageError, match="No such file"):
        await setting(f"{url}?sslmode=verify-full&sslrootcert=missing.crt", "port")
    with pytest.raises(UnusableDatabaseError, match="Remove colour"):
        Database(f"{url}?colour=red")


async def test_pgbouncer_in_session_mode(url):
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "PgBouncer is not installed. On Debian: apt-get install pgbouncer"
    direct, port = make_url(url), free_port()
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        Path(folder, "pool.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={direct.port} user={direct.username}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = session\n"
        )
        user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        command = [program, f"{folder}/pool.ini"]
        with subprocess.Popen(command, user=user, stderr=subprocess.PIPE, text=True) as pooler:
            try:
                assert any("listening on" in line for line in pooler.stderr)
                assert await setting(str(direct.set(port=port)), "lock_timeout") == "2s"
            finally:
                pooler.kill()


async def test_after_a_blip_the_bot_takes_its_own_lock_back(url):
    direct, ours, servers = make_url(url), [], []

    async def pipe(reader, writer):
        while data := await reader.read(65_536):
            writer.write(data)

    async def relay(reader, writer):
        upstream_reader, upstream = await asyncio.open_connection("127.0.0.1", direct.port)
        ours.append(writer)
        servers.append(upstream)
        await asyncio.gather(
            pipe(reader, upstream), pipe(upstream_reader, writer), return_exceptions=True
        )

    proxy = await asyncio.start_server(relay, "127.0.0.1", 0)
    db = Database(str(direct.set(port=proxy.sockets[0].getsockname()[1])))
    try:
        await db.open()
        for writer in ours:  # the server's ends stay open, and so keep their locks
            writer.transport.abort()
        assert await db.hold()
        with pytest.raises(UnusableDatabaseError, match="already running"):
            await setting(url, "port")
    finally:
        await db.close()
        for writer in servers:
            writer.close()
        proxy.close()
