"""Tokens. Only their hashes are stored, yet a repeated request is given the same ones again.

A token is derived from the request's Idempotency-Key, which only the caller keeps, and a random
salt, which only the database keeps.
"""

import base64
import hashlib
import hmac
import secrets
from typing import NamedTuple

from cobblekey.tables.errors import Refusal


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Receipt(NamedTuple):
    """What is stored of a request that was given tokens."""

    key_hash: str
    content_hash: str
    salt: str


class Claim:
    """A request for tokens. Without a key it can never be repeated."""

    def __init__(self, key: str | None, content: str) -> None:
        self._key = key or secrets.token_hex(32)
        self.repeatable = bool(key)
        self.receipt = Receipt(digest(self._key), digest(content), secrets.token_hex(16))

    def repeats(self, earlier: Receipt | None) -> bool:
        if earlier is None or earlier.key_hash != self.receipt.key_hash:
            return False
        if earlier.content_hash != self.receipt.content_hash:
            raise Refusal("key_reused")
        return True

    def token(self, receipt: Receipt, holder: int | str) -> str:
        code = hmac.digest(self._key.encode(), f"{receipt.salt}/{holder}".encode(), "sha256")
        return base64.urlsafe_b64encode(code[:24]).decode()
