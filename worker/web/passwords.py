"""Passwords, hashed with Argon2id."""

import unicodedata
from threading import Semaphore

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from worker.errors import WorkerError

SHORTEST = 12

_hasher = PasswordHasher()
# Each hash takes 64 MiB, in the process that also receives photographs.
_turns = Semaphore(2)


def hash_password(password: str) -> str:
    if len(password) < SHORTEST:
        raise WorkerError(f"A password needs {SHORTEST} characters or more. A few unrelated words make a good one.")
    with _turns:
        return _hasher.hash(_encoded(password))


def is_right(password: str, hashed: str | None) -> bool:
    """It takes as long with no hash, so that the time does not tell which names exist."""
    with _turns:
        if hashed is None:
            _hasher.hash(_encoded(password))
            return False
        try:
            return _hasher.verify(hashed, _encoded(password))
        except VerificationError:
            return False


def _encoded(password: str) -> bytes:
    """Terminals and browsers may compose an accented letter differently."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")
