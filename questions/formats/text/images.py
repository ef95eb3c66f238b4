"""Pictures in questions. Markdown names one by its content: ![A heap](image:3f…9c.png)."""

import base64
import hashlib
import io
import re
import warnings
from collections.abc import Container
from typing import NamedTuple

from config.errors import InputError

MOST_MEGABYTES = 10
MOST_MEGAPIXELS = 50
LONGEST_SIDE = 1600
FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")

SCHEME = "image:"
ADDRESS = "/images/"
NAME = r"[0-9a-f]{32}\.(?:png|jpg)"
REFERENCE = re.compile(rf"(?<=\]\(){SCHEME}({NAME})")
NO_DESCRIPTION = "Picture"

_ONE_SCAN = re.compile(rb"(?:[^\xff]++|\xff\x00)*+\xff\xd9")


class Picture(NamedTuple):
    name: str
    data: bytes


def name_of(data: bytes) -> str:
    """It says nothing of the file's own name, or of when or for which option it was added."""
    return hashlib.sha256(data).hexdigest()[:32] + (".png" if data.startswith(b"\x89PNG") else ".jpg")


def media_type(name: str) -> str:
    return "image/png" if name.endswith(".png") else "image/jpeg"


def data_address(name: str, data: bytes) -> str:
    """For where a picture cannot be attached or served."""
    return f"data:{media_type(name)};base64,{base64.b64encode(data).decode()}"


def name_in(address: str) -> str | None:
    found = re.fullmatch(f"{SCHEME}({NAME})", address)
    return found[1] if found else None


def names_in(*markdown: str) -> list[str]:
    return list(dict.fromkeys(name for text in markdown for name in REFERENCE.findall(text)))


def clean(data: bytes, known: Container[str] = ()) -> Picture:
    """Only the pixels are kept: upright, no larger than a screen needs, and with no metadata or hidden payload."""
    from PIL import Image, ImageOps

    if len(data) > MOST_MEGABYTES * 1_000_000:
        raise InputError(f"The picture is larger than {MOST_MEGABYTES} MB, which is the limit.")
    too_large = InputError(f"The picture has more than {MOST_MEGAPIXELS} million pixels, which is the limit.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=FORMATS) as source:
            if source.width * source.height > MOST_MEGAPIXELS * 1_000_000:
                raise too_large
            is_photograph = source.format in ("JPEG", "MPO")
            source.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(source)
            if upright.mode == "I;16":
                upright = upright.point(lambda grey: grey / 256)
            pixels = upright.convert("RGBA" if source.has_transparency_data else "RGB")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise InputError("The picture is not a sound PNG, JPEG, GIF, WebP or BMP file. Save an SVG as PNG.") from error
    pixels.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    pixels.info.clear()
    file = io.BytesIO()
    pixels.save(file, "JPEG" if is_photograph else "PNG", quality=88)
    encoded = file.getvalue()
    # A JPEG changes each time that it is encoded, and with it its name: the same picture would seem a new one.
    kept = data if name_of(encoded) not in known and _is_encoded_like(data, encoded) else encoded
    return Picture(name_of(kept), kept)


def _is_encoded_like(data: bytes, ours: bytes) -> bool:
    """Whether a JPEG has the very header that we would give it, and then nothing but its one run of pixels."""
    header, start_of_scan, _ = ours.partition(b"\xff\xda\x00\x0c")
    start = header + start_of_scan
    return data.startswith(start) and bool(_ONE_SCAN.fullmatch(data, len(start)))
