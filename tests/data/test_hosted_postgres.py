"""PostgreSQL as hosting services hand it out: long URLs, a pooler, and a network in between."""

import asyncio
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import asyncpg
import pytest
from sqlalchemy import make_url, text

from data.database import Database
from data.errors import StorageError, UnusableDatabaseError
from data.postgres_security import VARIABLES
from tests.postgres import Server, free_port

pytestmark = pytest.mark.postgres


@pytest.fixture(autouse=True)
def no_libpq_settings(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in VARIABLES.values():
        monkeypatch.delenv(name, raising=False)


async def setting(url, name):
    db = Database(url)
    try:
        await db.open()
        return await db.read(lambda connection: connection.scalar(text(f"SHOW {name}")))
    finally:
        await db.close()


async def test_libpqs_parameters_are_understood(url):
    query = "sslmode=prefer&channel_binding=prefer&gssencmode=disable&pgbouncer=false"
    query += "&connect_timeout=5&application_name=bingo"
    assert await setting(f"{url}?{query}", "application_name") == "bingo"
    with pytest.raises(StorageError, match="No such file"):
        await setting(f"{url}?sslmode=verify-full&sslrootcert=missing.crt", "port")
    with pytest.raises(UnusableDatabaseError, match="Remove colour"):
        Database(f"{url}?colour=red")


async def test_the_drivers_numbers_and_switches_are_understood(url):
    query = "statement_cache_size=0&prepared_statement_cache_size=0&command_timeout=7.5"
    query += "&max_cached_statement_lifetime=10&max_cacheable_statement_size=0&direct_tls=false"
    assert await setting(f"{url}?{query}", "lock_timeout") == "2s"


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("statement_cache_size=-1", "statement_cache_size=100"),
        ("prepared_statement_cache_size=x", "prepared_statement_cache_size=100"),
        ("command_timeout=0", "command_timeout=60"),
        ("direct_tls=maybe", "direct_tls=true"),
        ("port=x", "port=5432"),
        ("server_settings=x", "Remove server_settings"),
    ],
)
def test_a_value_that_the_driver_cannot_take_is_refused(url, query, advice):
    with pytest.raises(UnusableDatabaseError, match=advice):
        Database(f"{url}?{query}")


def certificate(folder, name):
    """Make a certificate for 127.0.0.1 that is its own root, and return it with its key."""
    files = folder / f"{name}.crt", folder / f"{name}.key"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    names = ["-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1"]
    output = ["-out", files[0], "-keyout", files[1]]
    subprocess.run([*command.split(), *names, *output], check=True, capture_output=True)
    return files


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    """A server with TLS. Gives its URL, and its certificate."""
    root, key = certificate(tmp_path_factory.mktemp("tls"), "server")
    with TemporaryDirectory(prefix="bingohall-postgres-") as folder:
        server = Server(folder)
        server.demand_tls_and_password(root, key, "hunter2")
        server.start()
        try:
            yield f"{server.url.replace('@', ':hunter2@')}/postgres", root
        finally:
            server.stop()


def demanding(url, demands, monkeypatch):
    """Put each demand in the environment or the URL, as its name says."""
    for demand in demands.split():
        if demand.startswith("PG"):
            monkeypatch.setenv(*demand.split("="))
    return f"{url}?{'&'.join(d for d in demands.split() if not d.startswith('PG'))}"


@pytest.mark.parametrize(
    "demands",
    [
        "channel_binding=require",
        "sslmode=require channel_binding=require",
        "sslmode=prefer channel_binding=require",
        "sslmode=verify-full",
        "ssl=verify-full",
        "sslrootcert=system",
        "sslmode=require PGCHANNELBINDING=require",
        "PGSSLMODE=verify-full",
        "PGSSLROOTCERT=system",
    ],
)
async def test_the_certificate_and_name_are_checked_against_the_systems_roots(
    tls, url, demands, monkeypatch
):
    secure, root = demanding(tls[0], demands, monkeypatch), tls[1]
    with pytest.raises(StorageError, match="certificate verify failed"):
        await setting(secure, "ssl")
    monkeypatch.setenv("SSL_CERT_FILE", str(root))
    assert await setting(secure, "ssl") == "on"
    with pytest.raises(StorageError, match="Hostname mismatch"):
        await setting(secure.replace("127.0.0.1", "localhost"), "ssl")
    with pytest.raises(StorageError, match="rejected SSL"):
        await setting(demanding(url, demands, monkeypatch), "ssl")


@pytest.mark.parametrize(
    "demands",
    [
        "channel_binding=require sslrootcert=.postgresql/root.crt",
        "channel_binding=require PGSSLROOTCERT=.postgresql/root.crt",
        "sslrootcert=.postgresql/root.crt",
        "channel_binding=require",
        "sslmode=verify-full",
    ],
)
async def test_a_root_of_the_hosts_own_replaces_the_systems(tls, demands, monkeypatch, tmp_path):
    secure, root = demanding(tls[0], demands, monkeypatch), tls[1]
    Path(".postgresql").mkdir()
    shutil.copy(root, ".postgresql/root.crt")
    assert await setting(secure, "ssl") == "on"
    monkeypatch.setenv("SSL_CERT_FILE", str(root))
    shutil.copy(certificate(tmp_path, "other")[0], ".postgresql/root.crt")
    with pytest.raises(StorageError, match="certificate verify failed"):
        await setting(secure, "ssl")


async def test_the_other_tls_parameters_hold_with_the_systems_roots(tls, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tls[1]))
    secure = f"{tls[0]}?sslmode=verify-full"
    db = Database(f"{secure}&ssl_max_protocol_version=TLSv1.2")
    version = text("SELECT version FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
    try:
        assert await db.read(lambda connection: connection.scalar(version)) == "TLSv1.2"
    finally:
        await db.close()
    with pytest.raises(StorageError, match="certificate CRL"):
        await setting(f"{secure}&sslcrl={tls[1]}", "ssl")
    for wrong in ("sslcert=missing.crt", "sslcrl=missing.crl", "ssl_min_protocol_version=9"):
        with pytest.raises(UnusableDatabaseError, match="TLS cannot be set up"):
            Database(f"{secure}&{wrong}")


@pytest.mark.parametrize("demands", ["sslmode=require", "requiressl=1", "PGREQUIRESSL=1"])
async def test_encryption_alone_takes_any_certificate(tls, url, demands, monkeypatch):
    assert await setting(demanding(tls[0], demands, monkeypatch), "ssl") == "on"
    with pytest.raises(StorageError, match="rejected SSL"):
        await setting(demanding(url, demands, monkeypatch), "ssl")


@pytest.mark.parametrize(
    ("demands", "cause"),
    [
        ("gssencmode=require", "gssencmode=require in the database URL"),
        ("PGGSSENCMODE=require", "PGGSSENCMODE=require in the environment"),
        ("require_auth=scram-sha-256", "require_auth="),
        ("PGREQUIREAUTH=scram-sha-256", "PGREQUIREAUTH="),
        ("PGREQUIREPEER=postgres", "PGREQUIREPEER="),
        ("PGSSLCERTMODE=require", "PGSSLCERTMODE="),
        ("PGSSLCRLDIR=revoked", "PGSSLCRLDIR="),
        ("channel_binding=required", "Use disable or prefer or require"),
        ("sslmode=verify", "verify-ca or verify-full"),
        ("sslmode=disable channel_binding=require", "turns it off"),
        ("PGSSLMODE=disable channel_binding=require", "PGSSLMODE=disable in the environment"),
        ("sslmode=disable sslrootcert=system", "turns it off"),
        ("host=/nowhere channel_binding=require", "Unix socket"),
        ("service=hall", "Remove service"),
        ("pgbouncer=true", "direct address"),
    ],
)
def test_a_demand_that_cannot_be_met_is_refused(url, demands, cause, monkeypatch):
    with pytest.raises(UnusableDatabaseError, match=cause):
        Database(demanding(url, demands, monkeypatch))


async def test_the_url_beats_the_environment(url, monkeypatch):
    demands = "PGGSSENCMODE=require gssencmode=disable PGSSLMODE=verify-full sslmode=disable"
    assert await setting(demanding(url, demands, monkeypatch), "ssl") == "off"


@contextmanager
def pgbouncer(url, options):
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "PgBouncer is not installed. On Debian: apt-get install pgbouncer"
    direct, port = make_url(url), free_port()
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        Path(folder, "pool.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={direct.port} user={direct.username}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\n{options}\n"
        )
        user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        command = [program, f"{folder}/pool.ini"]
        with subprocess.Popen(command, user=user, stderr=subprocess.PIPE, text=True) as pooler:
            try:
                assert any("listening on" in line for line in pooler.stderr)
                yield str(direct.set(port=port))
            finally:
                pooler.kill()


async def test_pgbouncer_in_session_mode(url):
    with pgbouncer(url, "pool_mode = session") as pooled:
        assert await setting(pooled, "lock_timeout") == "2s"


@pytest.mark.parametrize(
    ("options", "warm"),
    [("", 0), ("", 5), ("default_pool_size = 1", 0), ("server_round_robin = 1", 5)],
)
async def test_pgbouncer_in_transaction_mode_is_refused_without_the_flag(url, options, warm):
    with pgbouncer(url, f"pool_mode = transaction\n{options}") as pooled:
        others = [await asyncpg.connect(pooled) for _ in range(warm)]
        for statement in ("BEGIN", "COMMIT"):  # leaves the pooler with several idle sessions
            for other in others:
                await other.execute(statement)
        for other in others:
            await other.close()
        with pytest.raises(UnusableDatabaseError, match="direct address"):
            await setting(pooled, "port")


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


def hold_the_timers(connection, seconds=0):
    connection.execute(text("LOCK TABLE timers"))
    connection.execute(text(f"SELECT pg_sleep({seconds})"))
    return "stored"


async def test_a_write_outwaits_the_bots_own_slow_writes(db):
    """The last of them waits for longer than the lock timeout."""
    writes = [db.write(hold_the_timers, 0.8) for _ in range(4)]
    assert await asyncio.gather(*writes) == ["stored"] * 4


async def test_a_write_gives_up_on_another_programs_lock(db, url):
    other = await asyncpg.connect(url)
    async with other.transaction():
        await other.execute("LOCK TABLE timers")
        tries = []
        with pytest.raises(StorageError, match="lock timeout"):
            await db.write(lambda connection: (tries.append(1), hold_the_timers(connection)))
    await other.close()
    assert len(tries) == 1
    assert await db.write(hold_the_timers) == "stored"
