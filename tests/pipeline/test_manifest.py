import pytest

from pipeline.errors import ManifestError
from pipeline.manifest import read_manifest

CLEAN = "image,patient,eye,glaucoma,vcdr\nphotos/a.jpg,007,R,1,0.75\nphotos/b é.jpg,008,L,,\n"


@pytest.fixture
def read(tmp_path):
    (tmp_path / "photos").mkdir()
    for name in "a.jpg", "b é.jpg":
        (tmp_path / "photos" / name).touch()

    def read(text, encoding="utf-8"):
        (tmp_path / "manifest.csv").write_bytes(text.encode(encoding))
        return [row.model_dump(exclude={"line"}) for row in read_manifest(tmp_path / "manifest.csv")]

    return read


def test_an_empty_cell_is_unknown_and_an_id_stays_text(read, tmp_path):
    first, second = read(CLEAN)
    assert first["image"] == tmp_path / "photos" / "a.jpg"
    assert [first[key] for key in ("patient", "eye", "glaucoma", "vcdr")] == ["007", "R", True, 0.75]
    assert [second[key] for key in ("glaucoma", "vcdr", "retinal_disease")] == [None, None, None]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";").replace("0.75", "0,75"),
        CLEAN.replace("0.75", '"0,75"'),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("/", "\\"),
        CLEAN.replace("image,patient", "IMAGE,Patient "),
        CLEAN.replace("\n", "\n,,,,\n\n"),
        CLEAN.replace("\n", ",,\n"),
        "Our clinic, March\n\n" + CLEAN,
        "sep=,\n" + CLEAN,
        CLEAN.replace(",R,1,", ",od,TRUE,").replace(",L,", ",Left,"),
        CLEAN.replace(",1,", ",1.0,"),
    ],
)
def test_a_spreadsheets_manifest_reads_like_the_clean_one(read, text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAN.replace("a.jpg", "c.jpg").replace(",L,", ",both,"), r"(?s)line 2, image.*no file.*line 3, eye 'both'"),
        (CLEAN.replace(",1,", ",2,"), "line 2, glaucoma '2'"),
        (CLEAN.replace("0.75", "75"), "line 2, vcdr '75'"),
        (CLEAN.replace("0.75", "nan"), "line 2, vcdr 'nan'"),
        (CLEAN.replace("0.75", "0,75"), "line 2: more cells"),
        (CLEAN.replace("b é", "a"), "line 3: the same image as line 2"),
        (CLEAN.replace("vcdr", "eye"), "eye stands twice"),
        (CLEAN.replace("glaucoma", "glaucom"), "glaucom.*glaucoma"),
        (CLEAN.replace("image", "file"), "no header with an `image` column"),
        (CLEAN.replace("007", '"007'), "cannot be read as CSV"),
        ("image\n", "lists no photograph"),
        ("image,patient,split\nphotos/a.jpg,1,train\nphotos/b é.jpg,1,Test\n", "line 3: the patient of line 2"),
    ],
)
def test_a_bad_manifest_is_refused_with_the_line_and_the_cause(read, text, words):
    with pytest.raises(ManifestError, match=words):
        read(text)


def test_another_encoding_is_named_as_the_cause(read):
    with pytest.raises(ManifestError, match="UTF-8"):
        read(CLEAN, "cp1252")
