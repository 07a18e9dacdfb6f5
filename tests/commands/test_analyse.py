import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image
from pydicom import dcmread, uid

from dicom_io.conformance import RESULT_CLASSES
from pipeline.errors import BundleError
from tests.commands.running import fundus_pacs, json_lines
from tests.parts.forms import LOSSLESS
from tests.parts.programs import dciodvfy_errors, run
from tests.parts.sources import retina, write_source
from worker.errors import WorkerError
from worker.sources import Form, find_sources

PHOTOGRAPH = np.ascontiguousarray(retina(801)[:, 1:])


def found(*paths):
    sources, others = find_sources(paths)
    return {source.path.name: source.form for source in sources}, others


def test_files_are_known_by_content_and_strays_are_counted(tmp_path):
    small = retina(64)
    Image.fromarray(small).save(tmp_path / "UPPER.JPG")
    Image.fromarray(small).save(tmp_path / "bare", "PNG")
    Image.fromarray(small).save(tmp_path / "scan.dat", "TIFF")
    write_source(tmp_path / "dicom.jpg", small)
    write_source(tmp_path / "oct.dcm", small, SOPClassUID=uid.OphthalmicTomographyImageStorage)
    (tmp_path / "deep/er").mkdir(parents=True)
    write_source(tmp_path / "deep/er/IM0001", small)
    (tmp_path / "empty.dcm").touch()
    (tmp_path / "notes.txt").write_text("Clinic closes at five.")
    (tmp_path / "._UPPER.JPG").write_text("resource fork")
    forms, others = found(tmp_path, tmp_path / "bare")
    assert forms == {
        **dict.fromkeys(["UPPER.JPG", "bare", "scan.dat"], Form.PICTURE),
        **dict.fromkeys(["dicom.jpg", "IM0001"], Form.DICOM),
        "empty.dcm": Form.FAULTY,
    }
    assert others == 2
    assert found(tmp_path / "notes.txt") == ({"notes.txt": Form.OTHER}, 0)


def test_a_dicomdir_stands_for_its_folder(tmp_path):
    write_source(tmp_path / "IM1", retina(64))
    run("dcmmkdir", "+id", tmp_path, "+D", tmp_path / "DICOMDIR", "IM1")
    assert found(tmp_path) == found(tmp_path / "DICOMDIR") == ({"IM1": Form.DICOM}, 1)


def test_a_folder_with_no_photographs_is_an_error(tmp_path):
    with pytest.raises(WorkerError, match="No DICOM, JPEG, PNG or TIFF photographs"):
        fundus_pacs("analyse", tmp_path)


def test_a_missing_bundle_is_an_error(tmp_path):
    with pytest.raises(BundleError):
        fundus_pacs("analyse", write_source(tmp_path / "image", retina(64)), "--models", tmp_path)


def test_every_kind_of_file_gives_the_same_result(tmp_path):
    picture, turned = Image.fromarray(PHOTOGRAPH), Image.Exif()
    turned[ExifTags.Base.Orientation] = 6
    picture.save(tmp_path / "plain.TIF")
    picture.convert("RGBA").save(tmp_path / "alpha.png")
    picture.transpose(Image.Transpose.ROTATE_90).save(tmp_path / "rotated.png", exif=turned)
    picture.transpose(Image.Transpose.ROTATE_90).save(tmp_path / "rotated.jpg", exif=turned, quality=97)
    write_source(tmp_path / "no laterality", PHOTOGRAPH, ImageLaterality=None)
    rows = {Path(row.pop("source")).name: row for row in json_lines("analyse", tmp_path, "--json")}
    lossy, clean = rows.pop("rotated.jpg"), rows["plain.TIF"]
    assert list(rows.values()) == [clean] * 4
    assert (clean["eye"], clean["eye_source"], clean["outputs"]) == ("L", "picture", [])
    assert lossy["mcdr"] == pytest.approx(clean["mcdr"], abs=0.02)


def test_out_gets_valid_objects_and_a_report_and_is_not_read_back(tmp_path):
    Image.fromarray(PHOTOGRAPH).save(tmp_path / "eye.png")
    [row] = json_lines("analyse", tmp_path, "--json", "--out", tmp_path / "out")
    report, *objects = outputs = [Path(path) for path in row["outputs"]]
    assert sorted(outputs) == sorted((tmp_path / "out").glob("*"))
    assert all(path.name.startswith("eye-") for path in outputs)
    assert Image.open(report).size == (1920, 1080)
    datasets = [dcmread(path) for path in objects]
    assert [each.SOPClassUID for each in datasets] == [*RESULT_CLASSES.values(), uid.VLPhotographicImageStorage]
    assert len({each.StudyInstanceUID for each in datasets}) == 1
    assert not [error for path in objects for error in dciodvfy_errors(path)]
    assert found(tmp_path)[0] == {"eye.png": Form.PICTURE}


def test_what_cannot_be_read_gets_a_row_with_its_cause_and_no_diagnosis(tmp_path):
    Image.fromarray(PHOTOGRAPH).save(tmp_path / "cut.jpg")
    Image.fromarray(PHOTOGRAPH).save(tmp_path / "cut.png")
    LOSSLESS["explicit"](tmp_path / "cut.dcm", PHOTOGRAPH)
    for path in tmp_path.glob("cut.*"):
        path.write_bytes(path.read_bytes()[: path.stat().st_size * 9 // 10])
    shutil.copy(tmp_path / "cut.jpg", tmp_path / "cut and closed.jpg")
    with (tmp_path / "cut and closed.jpg").open("ab") as file:
        file.write(b"\xff\xd9")
    (tmp_path / "empty.dcm").touch()
    rows = json_lines("analyse", *tmp_path.glob("cut*"), tmp_path / "empty.dcm", "--json")
    assert [row["recommendation"] for row in rows] == ["not_analysed"] * 5
    assert all(row["reason"] and row["glaucoma"] is None and row["retinal_disease"] is None for row in rows)


def test_a_crash_on_one_photograph_holds_up_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr("worker.batch.analyse", lambda *_: 1 / 0)
    Image.fromarray(retina(64)).save(tmp_path / "a.png")
    write_source(tmp_path / "b.dcm", retina(64), PixelData=None)
    first, second = json_lines("analyse", tmp_path, "--json")
    assert (first["recommendation"], "ZeroDivisionError" in first["reason"]) == ("not_analysed", True)
    assert "holds no image" in second["reason"]


def test_the_table_keeps_a_file_name_as_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("[bold]x\x1b[2J.png").touch()
    shown = fundus_pacs("analyse", ".").stdout
    assert "[bold]x [2J.png" in shown
    assert "not_analysed" in shown
