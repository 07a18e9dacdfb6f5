"""Who may use the pages and the API. Only hashes of passwords, sessions and tokens are kept."""

import hashlib
import re
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import ForeignKey, delete, or_, select, update
from sqlalchemy.orm import Mapped, Session, mapped_column

from db.columns import now
from db.database import Database, lock
from db.errors import ConflictError, NotFoundError, RequestError
from db.models import Base, Created
from db.trail import Action, append, recording

NAME = re.compile(r"[a-z0-9][a-z0-9._@-]{0,63}")
LONGEST_SESSION = timedelta(hours=12)
THROTTLE_WINDOW = timedelta(minutes=15)
TRIES_FOR_A_PAIR, TRIES_FOR_EITHER = 5, 30
"""Failed sign-ins in the window: for one name from one address, and for one name or one address."""


class Role(StrEnum):
    VIEWER = "viewer"
    REVIEWER = "reviewer"
    ADMIN = "admin"

    def covers(self, other: "Role") -> bool:
        return list(Role).index(self) >= list(Role).index(other)


class CredentialKind(StrEnum):
    SESSION = "session"
    TOKEN = "token"


class Account(Base):
    """Never deleted, so that a name in the audit trail means one person for ever."""

    __tablename__ = "accounts"

    name: Mapped[str] = mapped_column(unique=True)
    role: Mapped[Role]
    password_hash: Mapped[str | None]
    enabled: Mapped[bool] = mapped_column(default=True)
    created_at: Mapped[Created]


class Credential(Base):
    """A browser's session or an API token."""

    __tablename__ = "credentials"

    account_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"), index=True)
    kind: Mapped[CredentialKind]
    sha256: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[Created]
    expires_at: Mapped[datetime]


class SignInAttempt(Base):
    """A recent sign-in that has not succeeded."""

    __tablename__ = "sign_in_attempts"

    name_sha256: Mapped[str] = mapped_column(index=True)
    address: Mapped[str] = mapped_column(index=True)
    attempted_at: Mapped[Created]


@dataclass(frozen=True)
class User:
    name: str
    role: Role
    enabled: bool


@dataclass(frozen=True)
class Token:
    id: int
    name: str
    created_at: datetime
    expires_at: datetime


def canonical(name: str) -> str:
    return name.strip().lower()


def add(database: Database, name: str, role: Role, password_hash: str | None, actor: str) -> None:
    name = canonical(name)
    if not NAME.fullmatch(name):
        raise RequestError("An account's name is up to 64 of a-z, 0-9 and . _ @ -, and starts with a letter or digit.")
    with recording(database) as session:
        if _find(session, name):
            raise ConflictError(f"There is already an account named {name}. See `fundus-pacs users list`.")
        session.add(Account(name=name, role=role, password_hash=password_hash))
        append(session.connection(), actor, Action.ACCOUNT_CHANGED, account=name, change="added", role=role)


def set_role(database: Database, name: str, role: Role, actor: str) -> None:
    with recording(database) as session:
        _changing(session, name, actor, f"made {role}").role = role


def set_password(database: Database, name: str, password_hash: str, actor: str) -> None:
    """Its sessions end, and its failed sign-ins are forgiven."""
    with recording(database) as session:
        account = _changing(session, name, actor, "password set")
        account.password_hash = password_hash
        session.execute(delete(Credential).filter_by(account_id=account.id, kind=CredentialKind.SESSION))
        session.execute(delete(SignInAttempt).filter_by(name_sha256=_sha256(account.name)))


def set_enabled(database: Database, name: str, enabled: bool, actor: str) -> None:
    """Disabling ends its sessions and tokens for good."""
    with recording(database) as session:
        account = _changing(session, name, actor, "enabled" if enabled else "disabled")
        if account.enabled != enabled:
            session.execute(delete(Credential).filter_by(account_id=account.id))
        account.enabled = enabled


def users(database: Database) -> list[User]:
    with database.read() as session:
        return [_user(account) for account in session.scalars(select(Account).order_by(Account.name))]


def issue_token(database: Database, name: str, lifetime: timedelta, actor: str) -> str:
    with recording(database) as session:
        account = _changing(session, name, actor, "token issued")
        if not account.enabled:
            raise ConflictError(f"The account {account.name} is disabled. `fundus-pacs users enable` undoes that.")
        return _issue(session, account, CredentialKind.TOKEN, lifetime)


def revoke_token(database: Database, token_id: int, actor: str) -> None:
    with recording(database) as session:
        token = session.get(Credential, token_id)
        if token is None or token.kind is not CredentialKind.TOKEN:
            raise NotFoundError(f"There is no token {token_id}. See `fundus-pacs users list`.")
        _changing(session, session.get_one(Account, token.account_id).name, actor, "token revoked")
        session.delete(token)


def tokens(database: Database) -> list[Token]:
    query = select(Credential.id, Account.name, Credential.created_at, Credential.expires_at).join(Account)
    live = query.where(Credential.kind == CredentialKind.TOKEN, Credential.expires_at > now())
    with database.read() as session:
        return [Token(*row) for row in session.execute(live.order_by(Credential.id))]


def admit_attempt(database: Database, name: str, address: str) -> bool:
    """Count a sign-in as failed until it succeeds, so that simultaneous guesses are throttled too."""
    pair = (_sha256(canonical(name)), address)
    columns = (SignInAttempt.name_sha256, SignInAttempt.address)
    with database.write() as session:
        lock(session.connection(), "sign-in")
        session.execute(delete(SignInAttempt).where(SignInAttempt.attempted_at < now() - THROTTLE_WINDOW))
        recent = session.execute(select(*columns).where(or_(columns[0] == pair[0], columns[1] == address))).all()
        either = max(sum(attempt[side] == pair[side] for attempt in recent) for side in (0, 1))
        if either >= TRIES_FOR_EITHER or sum(tuple(attempt) == pair for attempt in recent) >= TRIES_FOR_A_PAIR:
            return False
        session.add(SignInAttempt(name_sha256=pair[0], address=address))
        return True


def password_hash(database: Database, name: str) -> str | None:
    """None unless the account may sign in."""
    with database.read() as session:
        account = _find(session, name)
        return account.password_hash if account and account.enabled else None


def record_failure(database: Database, name: str, address: str) -> None:
    with recording(database) as session:
        # An unknown name is left out, as it may be a password typed into the wrong box.
        account = _find(session, name)
        append(session.connection(), account.name if account else "(unknown)", Action.SIGN_IN_FAILED, address=address)


def open_session(database: Database, name: str, address: str, idle: timedelta) -> str:
    with recording(database) as session:
        account = _require(session, name)
        session.execute(delete(SignInAttempt).filter_by(name_sha256=_sha256(account.name), address=address))
        session.execute(delete(Credential).where(Credential.expires_at < now()))
        append(session.connection(), account.name, Action.SIGNED_IN, address=address)
        return _issue(session, account, CredentialKind.SESSION, idle)


def close_session(database: Database, secret: str, actor: str) -> None:
    with recording(database) as session:
        session.execute(delete(Credential).filter_by(sha256=_sha256(secret)))
        append(session.connection(), actor, Action.SIGNED_OUT)


def identify(database: Database, secret: str, kind: CredentialKind, idle: timedelta) -> User | None:
    """Whose credential this is. Using a session keeps it open for `idle` more, up to LONGEST_SESSION."""
    mine = (Credential.sha256 == _sha256(secret), Credential.kind == kind, Credential.expires_at > now())
    with database.read() as session:
        found = session.execute(select(Account, Credential).join(Credential).where(*mine, Account.enabled)).first()
        if found is None:
            return None
        user, credential = _user(found[0]), found[1]
        end = min(now() + idle, credential.created_at + LONGEST_SESSION)
        due = kind is CredentialKind.SESSION and end - credential.expires_at > timedelta(minutes=1)
    if due:
        with database.write() as session:
            session.execute(update(Credential).where(*mine).values(expires_at=end))
    return user


def _issue(session: Session, account: Account, kind: CredentialKind, lifetime: timedelta) -> str:
    secret = secrets.token_hex(32)
    session.add(Credential(account_id=account.id, kind=kind, sha256=_sha256(secret), expires_at=now() + lifetime))
    return secret


def _changing(session: Session, name: str, actor: str, change: str) -> Account:
    account = _require(session, name)
    append(session.connection(), actor, Action.ACCOUNT_CHANGED, account=account.name, change=change)
    return account


def _require(session: Session, name: str) -> Account:
    account = _find(session, name)
    if account is None:
        raise NotFoundError(f"There is no account named {name!r}. See `fundus-pacs users list`.")
    return account


def _find(session: Session, name: str) -> Account | None:
    name = canonical(name)
    return session.scalar(select(Account).filter_by(name=name)) if NAME.fullmatch(name) else None


def _user(account: Account) -> User:
    return User(account.name, account.role, account.enabled)


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
