from contextlib import closing

import pytest

from db.database import Database
from db.schema import migrate
from tests.parts.servers import PostgreSQL


@pytest.fixture(scope="package")
def postgresql():
    with PostgreSQL() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_database(request, tmp_path):
    embedded = request.param == "sqlite"
    url = f"sqlite:///{tmp_path}/test.sqlite" if embedded else request.getfixturevalue("postgresql").new_database()
    with closing(Database(url)) as database:
        yield database


@pytest.fixture
def database(empty_database):
    migrate(empty_database)
    return empty_database
