"""The secrets that say who someone is. A table keeps only their hashes, which are called keys."""

import hashlib
import secrets
from typing import TypeAlias

Key: TypeAlias = str


def new_id() -> str:
    """96 random bits, in letters that survive a chat app's idea of where a link ends."""
    return secrets.token_hex(12)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hashed(token: str) -> Key:
    """A token is about 192 random bits, so a quick hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
