"""Tokens. Only their hashes are stored, yet a repeated request is given the same ones again.

A token is derived from the request's Idempotency-Key, which only the caller keeps, and a random
salt, which only the database keeps.
"""

import base64
import hashlib
import hmac
import secrets
from typing import NamedTuple

from typing_extensions import TypedDict

from cobblekey.tables.errors import Refusal

HOST = "host"
"""The holder of a table's host token. A seat's holder is its number."""


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class StoredReceipt(TypedDict):
    key_hash: str
    content_hash: str
    salt: str


class Receipt(NamedTuple):
    """The idempotency record of a request that was given tokens. Events store it as a list."""

    key_hash: str
    content_hash: str
    salt: str

    def to_json(self) -> StoredReceipt:
        return {"key_hash": self.key_hash, "content_hash": self.content_hash, "salt": self.salt}

    @classmethod
    def from_json(cls, stored: StoredReceipt) -> "Receipt":
        return cls(stored["key_hash"], stored["content_hash"], stored["salt"])


class TokenRequest:
    """A request for tokens. Without an idempotency key it can never be repeated."""

    def __init__(self, key: str | None, content: str) -> None:
        self._key = key or secrets.token_hex(32)
        self.receipt = Receipt(digest(self._key), digest(content), secrets.token_hex(16))
        self.request_id = self.receipt.key_hash if key else None
        """What a store finds the first request by, when this one repeats it."""

    def repeats(self, earlier: Receipt | None) -> bool:
        if earlier is None or earlier.key_hash != self.receipt.key_hash:
            return False
        self.check_same_content(earlier)
        return True

    def check_same_content(self, earlier: Receipt) -> None:
        if earlier.content_hash != self.receipt.content_hash:
            raise Refusal("key_reused")

    def token(self, receipt: Receipt, holder: int | str) -> str:
        code = hmac.digest(self._key.encode(), f"{receipt.salt}/{holder}".encode(), "sha256")
        return base64.urlsafe_b64encode(code[:24]).decode()

    def token_hash(self, holder: int | str) -> str:
        """What is stored of a token that this request is the first to be given."""
        return digest(self.token(self.receipt, holder))
