"""An audit hook that keeps a process off the network."""

_LOOPBACK = (None, "localhost", "127.0.0.1", "::1")


def refuse_other_hosts(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in _LOOPBACK:
        raise RuntimeError(f"Tests may reach only loopback, not {host}")
