"""Checks request bodies against Discord's own description of its API.

Set DISCORD_OPENAPI to a copy of specs/openapi.json, from the discord/discord-api-spec repository.
"""

import json
import os
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

SPEC = os.environ.get("DISCORD_OPENAPI")


@cache
def _spec():
    spec = json.loads(Path(SPEC).read_text(encoding="utf-8"))
    # discord.py numbers its uploads 0, 1, 2, as the examples in Discord's reference do.
    spec["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    return spec


def problem(route, body):
    """What is wrong with this request's body, if anything."""
    method, path = route.split()
    operation = _spec()["paths"][path][method.lower()]
    if body is None:
        return None
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator({**schema, "components": _spec()["components"]})
    error = best_match(validator.iter_errors(body))
    return error and f"{route} at {error.json_path}: {error.message[:200]}"
