from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from db import accounts
from db.accounts import CredentialKind, Role, User
from db.verification import verify

HOUR = timedelta(hours=1)


def test_a_credential_serves_only_as_its_own_kind_and_until_the_account_is_disabled(database):
    accounts.add(database, " Erin ", Role.REVIEWER, "hash", "test")
    secrets = {
        CredentialKind.SESSION: accounts.open_session(database, "ERIN", "127.0.0.1", HOUR),
        CredentialKind.TOKEN: accounts.issue_token(database, "erin", HOUR, "test"),
    }

    def holders():
        return [accounts.identify(database, secret, kind, 2 * HOUR) for secret in secrets.values() for kind in secrets]

    erin = User("erin", Role.REVIEWER, True)
    assert holders() == [erin, None, None, erin]
    accounts.set_enabled(database, "erin", False, "test")
    assert holders() == [None] * 4
    assert [accounts.password_hash(database, name) for name in ("erin", "erin\0", "%")] == [None] * 3
    assert verify(database).problem is None


@pytest.mark.parametrize(
    ("name", "address", "allowed"),
    [
        ("erin", "192.0.2.7", accounts.TRIES_FOR_A_PAIR),
        ("erin", "192.0.2.{}", accounts.TRIES_FOR_EITHER),
        ("name{}", "192.0.2.7", accounts.TRIES_FOR_EITHER),
    ],
)
def test_simultaneous_guesses_are_throttled(database, name, address, allowed):
    def attempt(number):
        return accounts.admit_attempt(database, name.format(number), address.format(number))

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(attempt, range(allowed + 5))) == allowed
