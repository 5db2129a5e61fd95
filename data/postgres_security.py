"""The security that a PostgreSQL URL or libpq's variables demand, which is met or refused.

Every start reads these names, so they are apart from the driver, whose imports take 10 MB.
"""

import os
import ssl
from pathlib import Path

from data.errors import UnusableDatabaseError

# Each of libpq's parameters for security, and the variable that is read when the URL lacks it.
VARIABLES = {
    "sslmode": "PGSSLMODE",
    "sslrootcert": "PGSSLROOTCERT",
    "sslcert": "PGSSLCERT",
    "sslkey": "PGSSLKEY",
    "sslcrl": "PGSSLCRL",
    "ssl_min_protocol_version": "PGSSLMINPROTOCOLVERSION",
    "ssl_max_protocol_version": "PGSSLMAXPROTOCOLVERSION",
    "channel_binding": "PGCHANNELBINDING",
    "requiressl": "PGREQUIRESSL",
    "gssencmode": "PGGSSENCMODE",
    "sslcertmode": "PGSSLCERTMODE",
    "sslcrldir": "PGSSLCRLDIR",
    "require_auth": "PGREQUIREAUTH",
    "requirepeer": "PGREQUIREPEER",
}
# The values that can be honoured. asyncpg would pass over any other, or fail obscurely.
_SUPPORTED = {
    "sslmode": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
    "channel_binding": ("disable", "prefer", "require"),
    "requiressl": ("0", "1"),
    "gssencmode": ("disable", "prefer"),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
    "require_auth": (),
    "requirepeer": (),
}
# `ssl_argument` deals with these in full, so they do not go on to the driver.
HANDLED = ("ssl", *_SUPPORTED)


def ssl_argument(query: dict[str, str], host: str | None) -> ssl.SSLContext | str | None:
    """Return asyncpg's `ssl` argument for this URL, or refuse a demand that cannot be met."""
    if "ssl" in query:
        query = {**query, "sslmode": query["ssl"]}
    given = {name: os.environ[var] for name, var in VARIABLES.items() if os.environ.get(var)}
    given |= query

    def quote(name: str) -> str:
        if name in query:
            return f"{name}={given[name]} in the database URL"
        return f"{VARIABLES[name]}={given[name]} in the environment"

    for name, values in _SUPPORTED.items():
        if name in given and given[name] not in values:
            advice = f"Use {' or '.join(values)}" if values else "Remove it"
            raise UnusableDatabaseError(
                f"The driver cannot honour {quote(name)}, so the bot will not connect. {advice}. "
                "To encrypt the connection and check the server, use sslmode=verify-full."
            )

    mode = given.get("sslmode")
    roots = given.get("sslrootcert")
    if given.get("channel_binding") == "require" or roots == "system":
        # asyncpg has no channel binding. Checking the certificate also keeps an impostor out.
        demand = quote("sslrootcert" if roots == "system" else "channel_binding")
        if mode == "disable":
            raise UnusableDatabaseError(
                f"{demand} needs TLS, and {quote('sslmode')} turns it off. Remove one of them."
            )
        if given.get("channel_binding") == "require" and _may_use_socket(host):
            raise UnusableDatabaseError(
                f"{quote('channel_binding')} needs TLS, which a Unix socket does not have. "
                "Remove it, or put the server's name in the URL."
            )
        mode = "verify-full"
    elif mode in (None, "allow", "prefer"):
        if "sslrootcert" in query:  # in these modes asyncpg would never look at it
            mode = "verify-ca"
        elif given.get("requiressl") == "1":
            mode = "require"

    if roots == "system" or (mode == "verify-full" and not roots and not _own_file("root.crt")):
        try:
            return _system_context(given)
        except (OSError, KeyError) as error:
            raise UnusableDatabaseError(
                f"TLS cannot be set up ({error}). Check the files in sslcert, sslkey and sslcrl, "
                "and write a version like ssl_min_protocol_version=TLSv1.3."
            ) from None
    return mode


def _may_use_socket(host: str | None) -> bool:
    hosts = host or os.environ.get("PGHOST", "")
    return any(not name or name.startswith("/") for name in hosts.split(","))


def _own_file(name: str) -> str | None:
    """Find one of the files that libpq and asyncpg use when no other is named."""
    path = os.path.expanduser(Path("~/.postgresql", name))
    return path if os.path.isfile(path) else None


def _system_context(given: dict[str, str]) -> ssl.SSLContext:
    """Trust the system's roots. Given a context, asyncpg applies no other TLS parameter itself."""
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])  # sslnegotiation=direct needs it
    if certificate := given.get("sslcert") or _own_file("postgresql.crt"):
        key = given.get("sslkey") or _own_file("postgresql.key")
        context.load_cert_chain(certificate, key, lambda: given.get("sslpassword", ""))
    if revoked := given.get("sslcrl") or _own_file("root.crl"):
        context.load_verify_locations(revoked)
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    if oldest := given.get("ssl_min_protocol_version"):
        context.minimum_version = ssl.TLSVersion[oldest.replace(".", "_")]
    if newest := given.get("ssl_max_protocol_version"):
        context.maximum_version = ssl.TLSVersion[newest.replace(".", "_")]
    return context
