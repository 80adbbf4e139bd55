"""Fetches a shared sheet. No message repeats its address, as that is a secret."""

import http.client
import re
import time
import urllib.error
import urllib.request
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from its_analytics.errors import InputError

TIMEOUT = 30  # seconds without an answer
_MOST_SECONDS = 300  # for the whole download
MOST_BYTES = 100 << 20
_CHUNK = 1 << 16
_GOOGLE_SHEET = re.compile(r"https://docs\.google\.com/spreadsheets/(?:u/\d+/)?d/(?P<published>e/)?(?P<id>[\w-]+)")
_WEB_PAGE = re.compile(rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html)")


class Download(NamedTuple):
    data: bytes
    name: str  # from the server or from the address; it may be empty


def direct_address(url: str) -> str:
    """A Google sheet's ordinary link leads to its editor. We ask for the tab that it names, or else for all tabs."""
    sheet, parts = _GOOGLE_SHEET.match(url), urlsplit(url)
    if not sheet or re.search("/(export|pub|tq)$", parts.path):
        return url
    tabs = parse_qs(f"{parts.fragment}&{parts.query}").get("gid", [])
    format_ = f"csv&gid={tabs[0]}" if tabs and tabs[0].isdecimal() else "xlsx"
    if sheet["published"]:
        return f"https://docs.google.com/spreadsheets/d/e/{sheet['id']}/pub?output={format_}"
    return f"https://docs.google.com/spreadsheets/d/{sheet['id']}/export?format={format_}"


def _opener() -> urllib.request.OpenerDirector:
    """It knows only HTTP and HTTPS, so that no redirect can lead to a local file or to FTP."""
    request, opener = urllib.request, urllib.request.OpenerDirector()
    of_protocols = (request.ProxyHandler, request.HTTPHandler, request.HTTPSHandler, request.UnknownHandler)
    of_replies = (request.HTTPRedirectHandler, request.HTTPDefaultErrorHandler, request.HTTPErrorProcessor)
    for handler in (*of_protocols, *of_replies):
        opener.add_handler(handler())
    return opener


def _body(reply: http.client.HTTPResponse) -> bytes:
    data, deadline = bytearray(), time.monotonic() + _MOST_SECONDS
    while chunk := reply.read1(_CHUNK):
        data += chunk
        if len(data) + (reply.length or 0) > MOST_BYTES:
            raise InputError(f"The file is larger than {MOST_BYTES >> 20} MiB.")
        if time.monotonic() > deadline:
            raise TimeoutError
    if reply.length:  # the bytes that were promised, and did not come
        raise http.client.IncompleteRead(b"")
    return bytes(data)


def download(url: str) -> Download:
    if not re.match("(?i)https?://", url):
        raise InputError("The address must start with https:// or http://.")
    try:
        with _opener().open(direct_address(url), timeout=TIMEOUT) as reply:
            data, name = _body(reply), reply.headers.get_filename()
    except urllib.error.HTTPError as error:
        error.close()
        hint = " Is the sheet shared with anyone who has the link?" if error.code in (401, 403, 404) else ""
        raise InputError(f"The server answered with the status {error.code}.{hint}") from None
    except http.client.IncompleteRead:
        raise InputError("The download was cut off.") from None
    except (OSError, ValueError, http.client.HTTPException) as error:
        if isinstance(getattr(error, "reason", error), TimeoutError):
            raise InputError("The server took too long.") from None
        raise InputError("The server could not be reached, or the address is wrong.") from None
    if not data.strip():
        raise InputError("The reply is empty.")
    if _WEB_PAGE.match(data):
        raise InputError(
            "The reply is a web page, such as a sign-in page. Share the sheet with anyone who has the link."
        )
    return Download(data, re.split(r"[/\\]", name or unquote(urlsplit(url).path))[-1])
