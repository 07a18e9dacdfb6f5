"""The files in deploy/ and the settings page, held to the code as far as is possible without a container engine."""

import re
import shutil
import sys
from dataclasses import fields
from pathlib import Path

import yaml

from db import destinations
from dicom_io.limits import Limits
from tests.db.records import route
from tests.parts.programs import run
from worker.settings import Destination, Settings, load_settings
from worker.site import create_site
from worker.web.metrics import SiteCollector

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"


def test_the_example_settings_are_valid():
    assert list(load_settings(DEPLOY / "fundus-pacs.toml").peers()) == ["pacs"]


def test_the_settings_page_names_every_setting_and_its_examples_are_valid(tmp_path):
    page = (ROOT / "docs/settings.md").read_text()
    names = [*Settings.model_fields, *Destination.model_fields, *(field.name for field in fields(Limits))]
    assert [name for name in names if f"`{name}`" not in page] == []
    for example in re.findall(r"```toml\n(.*?)```", page, re.DOTALL):
        (tmp_path / "example.toml").write_text(example)
        load_settings(tmp_path / "example.toml")


def test_compose_gives_valid_settings_that_admit_its_orthanc(monkeypatch):
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    for name, value in services["receiver"]["environment"].items():
        monkeypatch.setenv(name, re.sub(r"\$\{.*?\}", "secret", value))
    (sender,) = load_settings().allow
    assert sender.covers(services["orthanc"]["networks"]["default"]["ipv4_address"])


def test_compose_has_no_default_password():
    uses = re.findall(r"\$\{\w+_PASSWORD(.{2})", (DEPLOY / "compose.yaml").read_text())
    assert set(uses) == {":?"}


def test_systemd_accepts_the_units(tmp_path):
    units = shutil.copytree(DEPLOY / "systemd", tmp_path / "systemd")
    for unit in units.glob("*.service"):
        unit.write_text(unit.read_text().replace("/opt/fundus-pacs/bin", str(Path(sys.executable).parent)))
    done = run("systemd-analyze", "verify", *units.glob("*.service"))
    assert "fundus-pacs" not in done.stderr


def test_the_alerts_and_the_operations_page_name_the_metrics_that_exist(tmp_path):
    with create_site(load_settings(data=tmp_path)) as site:
        destinations.configure(site.database, [route()])
        metrics = {sample.name for family in SiteCollector(site).collect() for sample in family.samples}
    assert set(re.findall(r"fundus_pacs_\w+", (DEPLOY / "alerts.yaml").read_text())) <= metrics
    page = (ROOT / "docs/operations.md").read_text()
    assert [name for name in metrics if f"`{name.removeprefix('fundus_pacs_')}`" not in page] == []
