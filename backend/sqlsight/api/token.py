"""The secret that admits a client, and the cookie that stands for it in a browser."""

import hashlib
import hmac
import os
import re
import secrets

from itsdangerous import TimestampSigner

from sqlsight.errors import InputError

VARIABLE = "SQLSIGHT_TOKEN"
SHORTEST = 16
FEWEST_DISTINCT = 8
SESSION_SECONDS = 30 * 24 * 60 * 60


class Token:
    def __init__(self, secret: str | None = None) -> None:
        """Without a secret it makes one up."""
        self.is_random = secret is None
        self.secret = secret or secrets.token_hex(24)
        self._signer = TimestampSigner(self.secret, salt="session", digest_method=hashlib.sha256)

    def matches(self, offered: str) -> bool:
        return hmac.compare_digest(offered.strip().encode(errors="replace"), self.secret.encode())

    def new_session(self) -> str:
        """It does not give the token away, and ends when the token changes."""
        return self._signer.sign("browser").decode()

    def admits_session(self, session: str) -> bool:
        return self._signer.validate(session.encode(errors="replace"), max_age=SESSION_SECONDS)


def take_token(required: bool) -> Token | None:
    """Takes it out of the environment, so that no job, model or sandbox inherits it."""
    secret = os.environ.pop(VARIABLE, "").strip()
    if not secret:
        return Token() if required else None
    if fault := _fault(secret):
        raise InputError(f"{VARIABLE} {fault}. Make a good one with: openssl rand -hex 24")
    return Token(secret)


def _fault(secret: str) -> str | None:
    if not re.fullmatch("[!-~]+", secret):
        return "may hold only ASCII letters, digits and punctuation"
    if len(secret) < SHORTEST:
        return f"is too easy to guess: it has fewer than {SHORTEST} characters"
    if len(set(secret)) < FEWEST_DISTINCT or secret in (secret * 2)[1:-1]:
        return "is too easy to guess: it repeats itself"
    return None
