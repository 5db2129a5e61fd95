import discord
import pytest


@pytest.fixture
async def role(hall):
    """The host's only role, which lets them create events."""
    role = hall.guild.create_role("Staff", permissions=discord.Permissions(create_events=True))
    hall.host = hall.guild.add_member(hall.env.create_user("Ann_B"), roles=[role])
    return role
