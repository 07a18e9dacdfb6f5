import pytest

from pipeline.errors import BundleError
from tests.commands.running import fundus_pacs
from worker.errors import WorkerError


def test_evaluate_loads_the_models_on_the_first_of_the_devices(monkeypatch):
    def refuse(folder, device=None):
        raise BundleError(f"Asked for {device}.")

    monkeypatch.setattr("pipeline.bundle.load_bundle", refuse)
    monkeypatch.setenv("FUNDUS_PACS_DEVICES", '["cuda:1", "cpu"]')
    with pytest.raises(BundleError, match="cuda:1"):
        fundus_pacs("evaluate", "manifest.csv")


def test_evaluate_names_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(WorkerError, match="taken"):
        fundus_pacs("evaluate", "manifest.csv", "--out", tmp_path / "taken")
