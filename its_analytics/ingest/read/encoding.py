"""Bytes to text."""

import codecs
import re

from its_analytics.ingest.read.limits import Unreadable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]")  # é or ñ in UTF-8; in cp1252 it would be Ã and a symbol
# In cp1252 these are symbols and rare capitals. Inside a word they are a Mac's or DOS's accents.
_FOREIGN_ACCENT = re.compile(rb"[a-z][\x82-\x84\x86-\x8e\xa1-\xa4][a-z]|[a-z][\x96\x97][a-z]{1,2}\b")


def _encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:400]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def decode(data: bytes) -> tuple[str, str]:
    """The text, with plain line feeds, and the name of its encoding."""
    declared = _encoding(data)
    encoding = declared or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        row = data.count(b"\n", 0, error.start) + 1
        if b"\0" in data and not declared:
            raise Unreadable("binary") from None
        if declared or _UTF8_LETTER.search(data):
            raise Unreadable("mixed_encoding", row, encoding=encoding) from None
        if _FOREIGN_ACCENT.search(data) or re.search(rb"[\x81\x8d\x8f\x90\x9d]", data):
            raise Unreadable("unknown_encoding", row) from None
        text, encoding = data.decode("cp1252"), "cp1252"
    if "\0" in text:
        raise Unreadable("binary")
    if "\r" in text:
        text = re.sub(r"\r\r\n|\r\n?", "\n", text)
    return text.replace("\ufeff", "").rstrip("\x1a"), encoding
