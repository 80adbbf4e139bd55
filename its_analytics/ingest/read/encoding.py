"""Bytes to text."""

import codecs
import re

from its_analytics.ingest.read.limits import Unreadable

_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_CODE_PAGES = ["cp1252", "cp1251"]  # with more to choose from, the library turns Muñoz into Muńoz
_PART_OF_UTF8 = re.compile(rb"^\xef\xbb\xbf|\xc3[\x80-\xbf]")  # its byte order mark, or a letter such as é or ñ


def _detect(data: bytes, candidates: list[str]) -> str | None:
    from charset_normalizer import from_bytes

    # Army codes look like noise to the library, so its threshold for noise is as high as it goes.
    best = from_bytes(data, cp_isolation=candidates, threshold=1.0, preemptive_behaviour=False).best()
    return codecs.lookup(best.encoding).name if best else None


def _decode_wide(data: bytes) -> tuple[str, str]:
    encoding = _detect(data, _WIDE_ENCODINGS)
    text = data.decode(encoding) if encoding else ""
    if not encoding or "\0" in text:
        raise Unreadable("bad_encoding", why="binary")
    return text, encoding


def _decode_narrow(data: bytes, stated: str | None) -> tuple[str, str]:
    try:
        return data.decode("utf-8"), "utf-8"  # the library can mistake a short UTF-8 file for a code page
    except UnicodeDecodeError as error:
        row = data.count(b"\n", 0, error.start) + 1
    if not stated and _PART_OF_UTF8.search(data):
        raise Unreadable("bad_encoding", row, why="mixed")
    encoding = stated or _detect(data, _CODE_PAGES)
    if not encoding:
        raise Unreadable("bad_encoding", row, why="unknown")
    try:
        return data.decode(encoding), encoding
    except UnicodeError:
        raise Unreadable("bad_encoding", row, why="stated", encoding=encoding) from None


def decode(data: bytes, stated: str | None = None) -> tuple[str, str]:
    """The text, with plain line feeds, and the name of its encoding.

    Unicode goes before a `stated` encoding: it cannot be mistaken, and the file may have been saved again since.
    """
    is_wide = b"\0" in data  # in UTF-16, half of each digit and separator is a zero byte
    text, encoding = _decode_wide(data) if is_wide else _decode_narrow(data, stated)
    if "\r" in text:
        text = re.sub(r"\r\r\n|\r\n?", "\n", text)
    return text.replace("\ufeff", "").rstrip("\x1a"), encoding


def as_plain_utf8(data: bytes, stated: str | None = None) -> bytes:
    """Returns the same bytes for every copy of a text file, whatever its line ends and its encoding."""
    return decode(data, stated)[0].encode()
