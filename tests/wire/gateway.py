"""The gateway: sessions that identify, resume and receive events."""

import asyncio
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

import orjson
from aiohttp import WSMsgType, web

from tests.wire import payloads

DISPATCH, HEARTBEAT, IDENTIFY, VOICE, RESUME = 0, 1, 2, 4, 6
MEMBERS, INVALID, HELLO, ACK = 8, 9, 10, 11


async def _send(socket, op, data=None):
    await socket.send_str(orjson.dumps({"op": op, "d": data}).decode())


@dataclass
class Session:
    socket: web.WebSocketResponse
    id: str = field(default_factory=lambda: str(payloads.snowflake()))
    sequence: int = 0
    events: deque = field(default_factory=lambda: deque(maxlen=200))

    async def dispatch(self, name, data):
        self.sequence += 1
        event = orjson.dumps({"op": DISPATCH, "t": name, "s": self.sequence, "d": data}).decode()
        self.events.append((self.sequence, event))
        with suppress(ConnectionError):
            await self.socket.send_str(event)


class Gateway:
    def __init__(self, url, world):
        self.url, self._world = url, world
        self.sessions = {}
        self.identified = self.resumed = 0
        self.voice = None  # a server, where a test has started one
        self._count = 1
        self._may_resume = asyncio.Event()
        self._may_resume.set()

    def shard_of(self, guild_id):
        """Whatever has no server goes to shard 0."""
        return ((guild_id or 0) >> 22) % self._count

    async def dispatch(self, guild_id, name, data):
        await self.sessions[self.shard_of(guild_id)].dispatch(name, data)

    async def outage(self, guild_id, seconds):
        self._world.down.add(guild_id)
        await self.dispatch(guild_id, "GUILD_DELETE", {"id": str(guild_id), "unavailable": True})
        await asyncio.sleep(seconds)
        self._world.down.discard(guild_id)
        await self.dispatch(guild_id, "GUILD_CREATE", self._world.payload(guild_id))

    async def drop(self, seconds, *, resumable=True):
        """Cut every connection, and take none back for so long."""
        self._may_resume.clear()
        for session in list(self.sessions.values()):
            session.id = session.id if resumable else "forgotten"
            await session.socket.close(code=4000)
        await asyncio.sleep(seconds)
        self._may_resume.set()

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=0.5)
        await socket.prepare(request)
        # People go on tapping, however slowly the bot reads.
        request.transport.set_write_buffer_limits(high=1 << 30)
        with suppress(ConnectionError):
            await _send(socket, HELLO, {"heartbeat_interval": 41_250})
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                body = orjson.loads(frame.data)
                if body["op"] == HEARTBEAT:
                    await _send(socket, ACK)
                elif body["op"] == IDENTIFY:
                    await self._identify(socket, *body["d"].get("shard", (0, 1)))
                elif body["op"] == RESUME:
                    await self._resume(socket, body["d"])
                elif body["op"] == MEMBERS:
                    await self._members(body["d"])
                elif body["op"] == VOICE:
                    await self.voice.move(int(body["d"]["guild_id"]), body["d"]["channel_id"])
        return socket

    async def _members(self, asked):
        guild_id = int(asked["guild_id"])
        here = [u for u in asked["user_ids"] if (guild_id, int(u)) not in self._world.left]
        chunk = {"guild_id": str(guild_id), "chunk_index": 0, "chunk_count": 1}
        chunk |= {"nonce": asked["nonce"], "members": [*map(payloads.member, here)]}
        await self.dispatch(guild_id, "GUILD_MEMBERS_CHUNK", chunk)

    async def _identify(self, socket, shard, count):
        self._count = count
        self.identified += 1
        session = self.sessions[shard] = Session(socket)
        guilds = [guild for guild in self._world.guilds if self.shard_of(guild) == shard]
        ready = {
            "user": payloads.user(payloads.APPLICATION),
            "application": {"id": str(payloads.APPLICATION), "flags": 0},
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, count],
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            await session.dispatch("GUILD_CREATE", self._world.payload(guild))

    async def _resume(self, socket, asked):
        await self._may_resume.wait()
        session = next((s for s in self.sessions.values() if s.id == asked["session_id"]), None)
        if session is None:
            await _send(socket, INVALID, False)
            return
        self.resumed += 1
        session.socket = socket
        for sequence, event in list(session.events):
            if sequence > asked["seq"]:
                await socket.send_str(event)
        await session.dispatch("RESUMED", {})
