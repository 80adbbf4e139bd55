"""Bytes to text."""

import codecs
import re

from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.sheet import Caveat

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
# What another code page's letters become in cp1252: Cyrillic a run of accents, Polish and Czech odd signs in a word.
_READ_AMISS = {
    "cp1251": re.compile("[À-ÿ]{4}|(?<![A-Za-z])[À-Þ][à-ÿ]{2}(?![A-Za-z])"),
    "cp1250": re.compile(
        r"[^\W\d_][³¹¾¼Ÿ]|[a-zó][¿¯±¶][a-z]|(?<![^\W_])[£¯³¥¼¾][a-zó]|ñ[skc]|[œŒ][cnlmw]|ø[áí]|[áí]ø|ì[a-z]|È[a-z]|ïá|õ[^e]|æ(?![a-z])"
    ),
}


def _encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:400]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def is_encoding(name: object) -> bool:
    try:
        return isinstance(name, str) and b"a,b,".decode(name, errors="replace") != ""
    except (LookupError, ValueError):
        return False


def doubt_encoding(text: str) -> tuple[Caveat, ...]:
    """Of a text that was read as cp1252 for want of anything better."""
    for other, pattern in _READ_AMISS.items():
        if found := pattern.search(text):
            word = re.split(r"[\s,;|\"\x1f]", text[max(0, found.start() - 30) : found.start()])[-1]
            word += re.split(r"[\s,;|\"\x1f]", text[found.start() : found.end() + 30])[0]
            meant = word.encode("cp1252").decode(other, errors="replace")
            return (Caveat("doubtful_encoding", {"word": word, "meant": meant, "encoding": other}),)
    return ()


def decode(data: bytes, stated: str | None = None) -> tuple[str, str]:
    """The text, with plain line feeds, and the name of its encoding.

    Unicode goes before a `stated` encoding: it cannot be mistaken, and the file may have been saved again since.
    """
    declared = _encoding(data)
    encoding = declared or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        row = data.count(b"\n", 0, error.start) + 1
        if b"\0" in data and not declared:
            raise Unreadable("binary") from None
        if declared or (not stated and _UTF8_LETTER.search(data)):
            raise Unreadable("mixed_encoding", row, encoding=encoding) from None
        encoding = stated or "cp1252"
        try:
            text = data.decode(encoding)
        except UnicodeError:
            raise Unreadable("wrong_encoding" if stated else "unknown_encoding", row, encoding=encoding) from None
        if not stated and _FOREIGN_ACCENT.search(data):
            raise Unreadable("unknown_encoding", row) from None
    if "\0" in text:
        raise Unreadable("binary")
    if "\r" in text:
        text = re.sub(r"\r\r\n|\r\n?", "\n", text)
    return text.replace("\ufeff", "").rstrip("\x1a"), encoding
