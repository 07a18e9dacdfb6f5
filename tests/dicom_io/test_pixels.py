import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pydicom import dcmread, uid
from pydicom.encaps import encapsulate, get_frame

from dicom_io.conformance import DECODED_SYNTAXES
from dicom_io.errors import HeaderError, PixelError
from dicom_io.header import read_header
from dicom_io.limits import DEFAULT_LIMITS, Limits
from dicom_io.pixels import decode_frames
from tests.parts.forms import LOSSLESS, LOSSY, clean, converted, jpeg_stream, with_streams
from tests.parts.programs import run
from tests.parts.sources import retina

FORMS = LOSSLESS | LOSSY
ODD = np.ascontiguousarray(retina(201)[8:-9])
COMPRESSED = [
    "JPEG baseline 4:2:2",
    "JPEG extended 12 bit",
    "JPEG lossless SV1",
    "16 bit JPEG lossless",
    "JPEG-LS by sample",
    "JPEG 2000 lossless",
    "RLE",
]


def decode(path, limits=DEFAULT_LIMITS):
    return list(decode_frames(path, read_header(path), limits))


def fault(path, limits=DEFAULT_LIMITS):
    [frame] = decode(path, limits)
    assert isinstance(frame, PixelError)
    return str(frame)


def difference(one, other):
    assert isinstance(one, np.ndarray), one
    assert (one.shape, one.dtype) == (other.shape, np.uint8)
    return np.abs(one.astype(int) - other).mean()


def change_stream(path, change):
    dataset = dcmread(path)
    dataset.PixelData = encapsulate([change(get_frame(dataset.PixelData, 0, number_of_frames=1))])
    dataset.save_as(path)
    return path


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_picture(form, tmp_path):
    [frame] = decode(FORMS[form](tmp_path / "image", ODD))
    assert difference(frame, ODD) <= (0 if form in LOSSLESS else 2.5)


def test_the_forms_cover_every_declared_syntax(tmp_path):
    written = {read_header(write(tmp_path / "image", ODD)).transfer_syntax_uid for write in FORMS.values()}
    assert written == set(DECODED_SYNTAXES)


@pytest.mark.parametrize("form", ["explicit", "deflated", "JPEG lossless in fragments", "JPEG 2000 lossless", "RLE"])
def test_each_frame_is_decoded(form, tmp_path):
    frames = np.stack([ODD, ODD[::-1], ODD[:, ::-1]])
    assert np.array_equal(decode(FORMS[form](tmp_path / "image", frames)), frames)


@pytest.mark.parametrize("encoding", ["+ti", "+tb"])
@pytest.mark.parametrize("palette", [(), ("+pe",), ("+pc", "255"), ("+pc", "65536")])
def test_a_palette_gives_exactly_the_colours_that_dcmtk_shows(palette, encoding, tmp_path):
    path = converted("dcmconv", encoding, start=converted("dcmquant", *palette))(tmp_path / "image", retina(65))
    run("dcm2pnm", path, tmp_path / "shown.ppm")
    assert difference(decode(path)[0], np.array(Image.open(tmp_path / "shown.ppm"))) == 0


def test_a_damaged_frame_spoils_no_other(tmp_path):
    stream = jpeg_stream(ODD)
    bad, good = decode(with_streams(tmp_path / "image", np.stack([ODD] * 2), [stream[:2000], stream]))
    assert isinstance(bad, PixelError)
    assert difference(good, ODD) < 2.5


def test_a_grey_jpeg_labelled_rgb_stays_grey(tmp_path):
    grey = np.ascontiguousarray(ODD[..., [1, 1, 1]])
    [frame] = decode(with_streams(tmp_path / "image", grey, [jpeg_stream(grey)]))
    assert difference(frame, grey) < 2.5


def test_an_rgb_jpeg_with_no_black_surround_stays_rgb(tmp_path):
    middle = np.ascontiguousarray(ODD[50:130, 60:140])
    [frame] = decode(with_streams(tmp_path / "image", middle, [jpeg_stream(middle, keep_rgb=True, subsampling=0)]))
    assert difference(frame, middle) < 2.5


@pytest.mark.parametrize("form", ["explicit", "implicit", "deflated", *COMPRESSED])
@pytest.mark.parametrize("kept", [0.5, 0.97])
def test_a_truncated_file_keeps_its_header_and_gives_no_picture(form, kept, tmp_path):
    path = FORMS[form](tmp_path / "image", ODD)
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * kept)])
    assert read_header(path).patient_id == "P-1001"
    assert "truncated" in fault(path)


@pytest.mark.parametrize("form", COMPRESSED)
@pytest.mark.parametrize("ending", [b"", b"\xff\xd9"])
def test_a_truncated_stream_in_a_whole_file_gives_no_picture(form, ending, tmp_path):
    path = change_stream(FORMS[form](tmp_path / "image", ODD), lambda stream: stream[: len(stream) * 3 // 4] + ending)
    assert "truncated or corrupt" in fault(path)


@pytest.mark.parametrize("form", COMPRESSED)
def test_a_stream_with_a_piece_missing_gives_no_picture(form, tmp_path):
    path = change_stream(FORMS[form](tmp_path / "image", ODD), lambda stream: stream[:3000] + stream[4000:])
    assert "truncated or corrupt" in fault(path)


@pytest.mark.parametrize("form", ["explicit", *COMPRESSED])
def test_pixels_that_contradict_the_header_give_no_picture(form, tmp_path):
    path = FORMS[form](tmp_path / "image", ODD)
    dataset = dcmread(path)
    dataset.Columns -= 1
    dataset.save_as(path)
    assert "truncated or corrupt" in fault(path)


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ({"PixelData": None}, "holds no image"),
        ({"Rows": None}, "holds no image"),
        ({"PhotometricInterpretation": "MONOCHROME2"}, "not a colour photograph"),
        ({"Rows": 65535, "Columns": 65535}, "too large"),
        ({"NumberOfFrames": 100_000}, "too large"),
    ],
)
def test_what_cannot_be_a_photograph_says_why(attributes, cause, tmp_path):
    assert cause in fault(clean(tmp_path / "image", ODD, **attributes))


def test_an_unknown_compression_says_what_to_do(tmp_path):
    assert "uncompressed" in fault(with_streams(tmp_path / "image", ODD, [b"video"], uid.MPEG2MPML))


def test_a_garbled_transfer_syntax_is_not_guessed(tmp_path):
    path = clean(tmp_path / "image", ODD)
    path.write_bytes(path.read_bytes().replace(b"1.2.840.10008.1.2.1\0", b"1.2.840.10008.1.\xff.1\0"))
    assert "not supported" in fault(path)


def test_a_deflated_file_is_inflated_only_up_to_the_limit(tmp_path):
    path = converted("dcmconv", "+td")(tmp_path / "image", np.zeros((2000, 2000, 3), np.uint8))
    assert path.stat().st_size < 50_000
    assert "truncated" in fault(path, Limits(object_bytes=1_000_000))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("form", ["implicit", "deflated", "JPEG baseline 4:2:2", "JPEG-LS by sample", "palette RLE"])
def test_damage_anywhere_is_a_typed_error_or_a_picture_of_the_declared_size(form, tmp_path):
    path = FORMS[form](tmp_path / "image", retina(32))
    whole = path.read_bytes()

    @given(st.integers(0, len(whole)), st.binary(max_size=6), st.integers(0, 6))
    def check(at, inserted, removed):
        path.write_bytes(whole[:at] + inserted + whole[at + removed :])
        try:
            header = read_header(path)
        except HeaderError:
            return
        frames = decode(path)
        assert frames
        assert all(isinstance(each, PixelError) or each.shape == (header.rows, header.columns, 3) for each in frames)

    check()
