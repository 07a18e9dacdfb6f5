"""The `fundus-pacs` command, run in the test's own process."""

import json

from typer.testing import CliRunner

from worker.cli import app


def fundus_pacs(*words):
    """The finished command. An error that the command line would explain is raised."""
    return CliRunner().invoke(app, [str(word) for word in words], catch_exceptions=False)


def json_lines(*words):
    done = fundus_pacs(*words)
    assert done.exit_code == 0, done.output
    return [json.loads(line) for line in done.stdout.splitlines()]
