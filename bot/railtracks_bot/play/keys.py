"""The installation's secret key, made at first start and kept in its database."""

from __future__ import annotations

import hashlib
import hmac
import secrets
from dataclasses import dataclass, field
from datetime import datetime

from itsdangerous import URLSafeSerializer

from railtracks_bot.store import notes
from railtracks_bot.store.database import Connection, Database


@dataclass(frozen=True)
class Keys:
    _secret: bytes = field(repr=False)
    _restored_at: datetime | None = None

    @classmethod
    async def load(cls, database: Database) -> Keys:
        async with database.write_once() as db:
            return await cls.of(db)

    @classmethod
    async def of(cls, db: Connection) -> Keys:
        secret = await notes.put_first(db, notes.SECRET, secrets.token_hex(32))
        return cls(bytes.fromhex(secret), await notes.restored_at(db))

    @property
    def installation_id(self) -> str:
        """Tells this installation's files from another's. It is no secret."""
        return self.sign("installation")[:12]

    def serializer(self, purpose: str) -> URLSafeSerializer:
        """Signs what a browser keeps for us. The browser can read it, but cannot change it."""
        # SHA-384 fills its last base64 digit, so there is only one way to spell a signature.
        return URLSafeSerializer(
            self._secret, salt=purpose, signer_kwargs={"digest_method": hashlib.sha384}
        )

    def link_serializer(self) -> URLSafeSerializer:
        """A restore loses the record of which links were used, so it ends them all."""
        return self.serializer(f"link {self._restored_at}")

    def sign(self, purpose: str, *parts: object) -> str:
        """A keyed hash in hex. One made for one purpose is useless for another."""
        message = "\n".join(map(str, (purpose, *parts)))
        return hmac.digest(self._secret, message.encode(), "sha256").hex()

    def of_try(self, user_id: int, puzzle_id: int) -> str:
        return self.sign("try", user_id, puzzle_id)

    def of_removal(self, server_id: int, user_id: int) -> str:
        return self.sign("removal", server_id, user_id)

    def of_hiding(self, user_id: int) -> str:
        return self.sign("hiding", user_id)

    def of_forget(self, user_id: int) -> str:
        return self.sign("forget", user_id)
