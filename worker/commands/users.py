import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer, echo, prompt

from db.filters import LARGEST_ID
from worker.actor import local_actor
from worker.commands import options
from worker.commands.loading import site_from
from worker.terminal import print_table

if TYPE_CHECKING:
    from db.database import Database

users = Typer(no_args_is_help=True, help="Manage the accounts and API tokens for the review pages and the API.")

Name = Annotated[str, Argument(help="The account's name.")]
RoleName = Literal["viewer", "reviewer", "admin"]
FromStdin = Annotated[bool, Option("--password-stdin", help="Read the password from standard input, with no prompt.")]
ROLES = "A viewer reads; a reviewer also grades; an admin also withdraws and reads the whole audit trail."


@users.command()
def add(
    name: Name,
    role: Annotated[RoleName, Option(help=ROLES)] = "viewer",
    from_stdin: FromStdin = False,
    no_password: Annotated[bool, Option("--no-password", help="For a program, which uses tokens only.")] = False,
    data: options.Data = None,
    config: options.Config = None,
) -> None:
    """Make an account."""
    from db import accounts

    with _database(config, data) as database:
        hashed = None if no_password else _new_password_hash(from_stdin)
        accounts.add(database, name, accounts.Role(role), hashed, local_actor())
    echo(f"Added {accounts.canonical(name)} as {role}.")


@users.command("list")
def show(data: options.Data = None, config: options.Config = None) -> None:
    """List the accounts and their tokens."""
    from db import accounts

    with _database(config, data) as database:
        people, tokens = accounts.users(database), accounts.tokens(database)
    if not people:
        echo("There are no accounts, so nobody can sign in. Make one with `fundus-pacs users add NAME --role admin`.")
        return
    print_table(
        ("Account", "Role", "State"), ((p.name, p.role, "enabled" if p.enabled else "disabled") for p in people)
    )
    if tokens:
        rows = ((token.id, token.name, token.created_at.date(), token.expires_at.date()) for token in tokens)
        print_table(("Token", "Account", "Issued", "Expires"), rows)


@users.command()
def password(
    name: Name, from_stdin: FromStdin = False, data: options.Data = None, config: options.Config = None
) -> None:
    """Set a new password, which signs the account out everywhere."""
    from db import accounts

    with _database(config, data) as database:
        accounts.set_password(database, name, _new_password_hash(from_stdin), local_actor())
    echo("The password is set.")


@users.command("role")
def change_role(
    name: Name,
    role: Annotated[RoleName, Argument(help=ROLES)],
    data: options.Data = None,
    config: options.Config = None,
) -> None:
    """Change an account's role, at once for its sessions and tokens too."""
    from db import accounts

    with _database(config, data) as database:
        accounts.set_role(database, name, accounts.Role(role), local_actor())
    echo(f"The role is now {role}.")


@users.command()
def disable(name: Name, data: options.Data = None, config: options.Config = None) -> None:
    """Shut an account out, and end its sessions and tokens. Its reviews stay."""
    from db import accounts

    with _database(config, data) as database:
        accounts.set_enabled(database, name, False, local_actor())
    echo("The account is disabled.")


@users.command()
def enable(name: Name, data: options.Data = None, config: options.Config = None) -> None:
    """Let a disabled account sign in again."""
    from db import accounts

    with _database(config, data) as database:
        accounts.set_enabled(database, name, True, local_actor())
    echo("The account is enabled.")


@users.command()
def token(
    name: Name,
    days: Annotated[int, Option(min=1, max=3650, help="How long it lasts.")] = 90,
    data: options.Data = None,
    config: options.Config = None,
) -> None:
    """Print a new API token with the account's role. It cannot be shown again."""
    from db import accounts

    with _database(config, data) as database:
        echo(accounts.issue_token(database, name, timedelta(days=days), local_actor()))


@users.command()
def revoke(
    number: Annotated[int, Argument(min=1, max=LARGEST_ID, help="The token's number in `users list`.")],
    data: options.Data = None,
    config: options.Config = None,
) -> None:
    """End an API token."""
    from db import accounts

    with _database(config, data) as database:
        accounts.revoke_token(database, number, local_actor())
    echo("The token is revoked.")


@contextmanager
def _database(config: Path | None, data: Path | None) -> Iterator["Database"]:
    with site_from(config, data=data) as site:
        yield site.database


def _new_password_hash(from_stdin: bool) -> str:
    from worker.web.passwords import SHORTEST, hash_password

    if from_stdin:
        return hash_password(sys.stdin.readline().rstrip("\r\n"))
    return hash_password(
        prompt(f"Password, of {SHORTEST} characters or more", hide_input=True, confirmation_prompt=True)
    )
