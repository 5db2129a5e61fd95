"""A voice server on loopback: its websocket, over TLS as discord.py insists, and its UDP port.

It offers no end-to-end encryption, since that would take an MLS group.
"""

import asyncio
import secrets
import ssl
import struct
import subprocess
import time
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson
from aiohttp import web
from nacl.secret import Aead

from tests.postgres import free_port
from tests.wire import payloads

IDENTIFY, SELECT, READY, HEARTBEAT, SESSION, ACK, HELLO = 0, 1, 2, 3, 4, 6, 8
DISCONNECTED = 4014
MODE = "aead_xchacha20_poly1305_rtpsize"
SILENCE = b"\xf8\xff\xfe"


class VoiceServer(asyncio.DatagramProtocol):
    def __init__(self, gateway):
        self._gateway, self.port, self._key = gateway, free_port(), secrets.token_bytes(32)
        self._folder = TemporaryDirectory()
        self.certificate = Path(self._folder.name, "cert.pem")
        self.sockets, self.joins = {}, Counter()  # by server
        self.present = set()  # the servers in whose voice channel the bot is
        self.handshake_delay = 0
        self._guilds = []  # by SSRC
        self._packets = defaultdict(list)

    async def start(self):
        key = self.certificate.with_name("key.pem")
        make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test"
        files = "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", self.certificate
        subprocess.run([*make.split(), *files], check=True, capture_output=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate, key)
        app = web.Application()
        app.router.add_get("/", self._serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port, ssl_context=context).start()
        self._udp, _ = await asyncio.get_running_loop().create_datagram_endpoint(
            lambda: self, ("127.0.0.1", 0)
        )

    async def stop(self):
        self._udp.close()
        await self._runner.cleanup()
        self._folder.cleanup()

    async def move(self, guild_id, channel_id):
        """The bot has asked the main gateway to join a channel, or with None to leave."""
        if channel_id is None and guild_id not in self.present:
            return
        state = payloads.voice_state(guild_id, channel_id, payloads.APPLICATION)
        (self.present.add if channel_id else self.present.discard)(guild_id)
        await asyncio.sleep(0.08)
        await self._gateway.dispatch(guild_id, "VOICE_STATE_UPDATE", state)
        if channel_id:
            self.joins[guild_id] += 1
            await self.assign(guild_id)

    async def assign(self, guild_id):
        server = {"guild_id": str(guild_id), "token": "t", "endpoint": f"127.0.0.1:{self.port}"}
        await self._gateway.dispatch(guild_id, "VOICE_SERVER_UPDATE", server)

    async def kick(self, guild_id):
        await self.sockets[guild_id].close(code=DISCONNECTED)
        await self.move(guild_id, None)

    async def _serve(self, request):
        socket = web.WebSocketResponse(timeout=0.5)
        await socket.prepare(request)

        async def send(op, **data):
            await socket.send_str(orjson.dumps({"op": op, "d": data}).decode())

        with suppress(ConnectionError):
            await send(HELLO, heartbeat_interval=13_750)
            async for frame in socket:
                body = orjson.loads(frame.data)
                if body["op"] == IDENTIFY:
                    self._guilds.append(guild_id := int(body["d"]["server_id"]))
                    self.sockets[guild_id], ssrc = socket, len(self._guilds)
                    await asyncio.sleep(self.handshake_delay)
                    ip, port = self._udp.get_extra_info("sockname")
                    await send(READY, ssrc=ssrc, ip=ip, port=port, modes=[MODE])
                elif body["op"] == SELECT:
                    await send(SESSION, mode=MODE, secret_key=[*self._key], dave_protocol_version=0)
                elif body["op"] == HEARTBEAT:
                    await send(ACK, t=body["d"]["t"])
        return socket

    def datagram_received(self, data, address):
        if data[:2] == b"\x00\x01":  # it asks what its own address is
            answer = struct.pack(">HH4s64sH", 2, 70, data[4:8], address[0].encode(), address[1])
            # discord.py starts to listen only after it has asked.
            asyncio.get_running_loop().call_later(0.02, self._udp.sendto, answer, address)
        else:
            guild_id = self._guilds[int.from_bytes(data[8:12]) - 1]
            self._packets[guild_id].append((time.monotonic(), data))

    def heard(self, guild_id):
        """When each stretch of speech began, and its Opus packets. Silence ends a stretch."""
        box = Aead(self._key)
        opened = [
            (at, data[8:12], box.decrypt(data[12:-4], data[:12], data[-4:].ljust(24, b"\0")))
            for at, data in self._packets[guild_id]
        ]
        stretches = groupby(opened, lambda each: each[2] != SILENCE and each[1])  # by SSRC
        runs = [list(run) for sound, run in stretches if sound]
        return [(run[0][0], [packet for *_, packet in run]) for run in runs]
