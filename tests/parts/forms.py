"""One photograph in each form that a camera or PACS may send, written by DCMTK or GDCM where they can."""

import struct
from io import BytesIO

import numpy as np
from PIL import Image
from pydicom import uid
from pydicom.encaps import encapsulate

from tests.parts.programs import run
from tests.parts.sources import source, write_source

SIXTEEN = {"SOPClassUID": uid.OphthalmicPhotography16BitImageStorage}


def clean(path, pixels, **attributes):
    return write_source(path, pixels, **attributes)


def planar(path, pixels):
    return clean(path, pixels, PlanarConfiguration=1, PixelData=np.moveaxis(pixels, -1, 0).tobytes())


def ybr_full(path, pixels):
    return clean(path, np.array(Image.fromarray(pixels).convert("YCbCr")), PhotometricInterpretation="YBR_FULL")


def ybr_full_422(path, pixels):
    """Needs an even number of pixels."""
    pairs = np.array(Image.fromarray(pixels).convert("YCbCr")).reshape(-1, 2, 3)
    packed = np.column_stack([pairs[..., 0], pairs[..., 1:].mean(axis=1).round().astype(np.uint8)])
    return clean(path, pixels, PhotometricInterpretation="YBR_FULL_422", PixelData=packed.tobytes())


def sixteen_bit(path, pixels):
    return clean(path, pixels.astype(np.uint16) * 257, **SIXTEEN)


def twelve_bit(path, pixels):
    return clean(path, (pixels * (4095 / 255)).round().astype(np.uint16), BitsStored=12, HighBit=11, **SIXTEEN)


def jpeg_stream(pixels, **options):
    buffer = BytesIO()
    Image.fromarray(pixels).save(buffer, "JPEG", quality=97, **options)
    return buffer.getvalue()


def with_streams(path, pixels, streams, syntax=uid.JPEGBaseline8Bit, **attributes):
    dataset = source(pixels, PixelData=encapsulate(streams), **attributes)
    dataset.file_meta.TransferSyntaxUID = syntax
    dataset.save_as(path, enforce_file_format=True)
    return path


def mislabelled(label, *, keep_rgb, marker):
    """A JPEG with or without its first marker, which is JFIF's for YCbCr and Adobe's for RGB."""

    def write(path, pixels):
        stream = jpeg_stream(pixels, keep_rgb=keep_rgb, subsampling=0)
        if not marker:
            stream = stream[:2] + stream[4 + int.from_bytes(stream[4:6]) :]
        return with_streams(path, pixels, [stream], PhotometricInterpretation=label)

    return write


def converted(program, *options, start=clean):
    def write(path, pixels):
        run(program, *options, start(path.with_name(f"before-{path.name}"), pixels), path)
        return path

    return write


def no_preamble(path, pixels):
    path.write_bytes(clean(path, pixels).read_bytes()[132:])
    return path


def command_kept(path, pixels):
    content = clean(path, pixels).read_bytes()
    end_of_meta = 144 + int.from_bytes(content[140:144], "little")
    command = struct.pack("<HHLLHHLH", 0, 0, 4, 10, 0, 0x100, 2, 1)
    path.write_bytes(content[:end_of_meta] + command + content[end_of_meta:])
    return path


def sloppy_pixel_module(path, pixels):
    return clean(path, pixels, PlanarConfiguration=None, NumberOfFrames="", PixelRepresentation=None, BitsStored=None)


LOSSLESS = {
    "explicit": converted("dcmconv", "+te"),
    "implicit": converted("dcmconv", "+ti"),
    "big endian": converted("dcmconv", "+tb"),
    "big endian from implicit": converted("dcmconv", "+tb", start=converted("dcmconv", "+ti")),
    "deflated": converted("dcmconv", "+td"),
    "no file header, implicit": converted("dcmconv", "-F", "+ti"),
    "no file header, explicit": converted("dcmconv", "-F", "+te"),
    "no file header, big endian": converted("dcmconv", "-F", "+tb"),
    "no preamble": no_preamble,
    "command kept": command_kept,
    "sloppy pixel module": sloppy_pixel_module,
    "planar": converted("gdcmconv", "--raw", "--planar-configuration", "1"),
    "JPEG lossless": converted("dcmcjpeg", "+el"),
    "JPEG lossless SV1": converted("dcmcjpeg", "+e1"),
    "JPEG lossless in fragments": converted("dcmcjpeg", "+e1", "+fs", "4", "-ot"),
    "JPEG lossless by GDCM": converted("gdcmconv", "--jpeg"),
    "JPEG-LS by line": converted("dcmcjpls", "+il"),
    "JPEG-LS by sample": converted("dcmcjpls", "+is"),
    "JPEG-LS by plane": converted("dcmcjpls", "+iv", start=planar),
    "JPEG-LS by GDCM": converted("gdcmconv", "--jpegls"),
    "JPEG 2000 lossless": converted("gdcmconv", "--j2k"),
    "RLE": converted("dcmcrle"),
    "RLE from planar": converted("dcmcrle", start=planar),
    "RLE by GDCM": converted("gdcmconv", "--rle"),
    "16 bit": sixteen_bit,
    "12 bit": twelve_bit,
    "16 bit big endian": converted("dcmconv", "+tb", start=sixteen_bit),
    "16 bit JPEG lossless": converted("dcmcjpeg", "+e1", start=sixteen_bit),
    "12 bit JPEG lossless": converted("dcmcjpeg", "+e1", start=twelve_bit),
    "16 bit JPEG-LS": converted("dcmcjpls", start=sixteen_bit),
    "16 bit JPEG 2000": converted("gdcmconv", "--j2k", start=sixteen_bit),
    "16 bit RLE": converted("dcmcrle", start=sixteen_bit),
}

LOSSY = {
    "JPEG baseline 4:2:2": converted("dcmcjpeg", "+eb", "+q", "95"),
    "JPEG baseline 4:4:4": converted("dcmcjpeg", "+eb", "+q", "95", "+s4"),
    "JPEG baseline RGB": converted("dcmcjpeg", "+eb", "+q", "95", "+cr"),
    "JPEG extended 12 bit": converted("dcmcjpeg", "+ee", "+q", "95", "+bt", start=twelve_bit),
    "JPEG baseline by GDCM": converted("gdcmconv", "--jpeg", "--lossy", "-q", "95"),
    "JPEG-LS near lossless": converted("dcmcjpls", "+en"),
    "JPEG 2000 lossy": converted("gdcmconv", "--j2k", "--lossy", "-q", "48"),
    "YBR_FULL": ybr_full,
    "YBR_FULL planar": converted("gdcmconv", "--raw", "--planar-configuration", "1", start=ybr_full),
    "YBR_FULL RLE": converted("dcmcrle", start=ybr_full),
    "YBR_FULL JPEG lossless": converted("dcmcjpeg", "+e1", start=ybr_full),
    "YBR_FULL JPEG 2000": converted("gdcmconv", "--j2k", start=ybr_full),
    "YBR_FULL_422": ybr_full_422,
    "palette": converted("dcmquant", "+pc", "4096"),
    "palette RLE": converted("dcmcrle", start=converted("dcmquant", "+pc", "4096")),
    "YCbCr JPEG labelled RGB": mislabelled("RGB", keep_rgb=False, marker=True),
    "YCbCr JPEG labelled RGB, no marker": mislabelled("RGB", keep_rgb=False, marker=False),
    "RGB JPEG labelled YBR": mislabelled("YBR_FULL_422", keep_rgb=True, marker=True),
    "RGB JPEG labelled YBR, no marker": mislabelled("YBR_FULL", keep_rgb=True, marker=False),
}
