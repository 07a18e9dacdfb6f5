import shutil
from contextlib import closing

import pytest

from db.database import Database
from db.schema import migrate
from tests.parts.servers import PostgreSQL


@pytest.fixture(scope="package")
def postgresql():
    with PostgreSQL() as server:
        yield server


@pytest.fixture(scope="package", params=["sqlite", "postgresql"])
def server(request):
    return request.getfixturevalue("postgresql") if request.param == "postgresql" else None


@pytest.fixture(scope="package")
def template(server, tmp_path_factory):
    """Copying a migrated database is much quicker than migrating."""
    url = server.new_database() if server else f"sqlite:///{tmp_path_factory.mktemp('template')}/template.sqlite"
    with closing(Database(url)) as database:
        migrate(database)
    return database.url.database


@pytest.fixture
def empty_database(server, tmp_path):
    with closing(Database(server.new_database() if server else f"sqlite:///{tmp_path}/test.sqlite")) as database:
        yield database


@pytest.fixture
def database(server, template, tmp_path):
    url = server.new_database(template) if server else f"sqlite:///{shutil.copy(template, tmp_path / 'test.sqlite')}"
    with closing(Database(url)) as database:
        yield database
