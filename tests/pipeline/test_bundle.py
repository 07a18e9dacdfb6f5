import shutil

import pytest

from pipeline.bundle import load_bundle
from pipeline.card import SHIPPED, read_card
from pipeline.errors import BundleError


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "bundle")


def test_the_shipped_bundle_is_small_and_holds_no_pickle():
    files = list(SHIPPED.iterdir())
    assert {file.suffix for file in files} == {".json", ".safetensors"}
    assert sum(file.stat().st_size for file in files) <= 25_000_000


def test_a_copy_has_the_same_version_whatever_its_line_ends(copy):
    (copy / "card.json").write_bytes((copy / "card.json").read_bytes().replace(b"\n", b"\r\n"))
    assert read_card(copy).version == read_card().version


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("retina.safetensors", None),
        ("retina.safetensors", lambda content: content[:-1] + bytes([content[-1] ^ 1])),
        ("card.json", None),
        ("card.json", lambda content: content[:500]),
        (
            "card.json",
            lambda content: content.replace(b'"prediagnosis_threshold": 0.8', b'"prediagnosis_threshold": 0.9'),
        ),
        ("card.json", lambda content: content.replace(b'"format": 1', b'"format": 2')),
    ],
)
def test_a_missing_or_damaged_file_is_named(copy, name, damage):
    if damage:
        (copy / name).write_bytes(damage((copy / name).read_bytes()))
    else:
        (copy / name).unlink()
    with pytest.raises(BundleError, match=name):
        load_bundle(copy)
