"""Following a shared sheet, on a server of our own."""

import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from helpers import CUP, OPEN, all_tables, its, put, snapshot

from its_analytics.workspace import download

MORE = CUP + "Cup,2025-03-15,2,Birch,1,Dunn,4\n"


class Replies(BaseHTTPRequestHandler):
    """Each path has a status, headers and a body. With "Stall", it then waits until the test is over."""

    def do_GET(self):
        status, headers, body = self.server.replies[self.path]
        self.send_response(status)
        for name, value in ({"Content-Length": len(body.encode())} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())
        if "Stall" in headers:
            self.server.stalling.set()
            self.server.over.wait(60)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Replies) as made:
        made.replies, made.stalling, made.over = {}, threading.Event(), threading.Event()
        made.url = f"http://127.0.0.1:{made.server_port}"
        threading.Thread(target=made.serve_forever, args=[0.01], daemon=True).start()
        yield made
        made.over.set()
        made.shutdown()


@pytest.fixture
def club(tmp_path, server):
    server.replies["/b"] = 200, {}, OPEN.replace("7", "8")
    links = {f"{name}.csv.toml": f'url = "{server.url}/{name}"' for name in "ab"}
    return put(tmp_path, {"a.csv": CUP, "b.csv": OPEN} | links)


def test_a_sheet_is_added_through_a_redirect_and_followed(tmp_path, server):
    put(tmp_path, {"open.csv": OPEN})
    server.replies["/s3cret"] = 302, {"Location": "/real"}, ""
    server.replies["/real"] = 200, {"Content-Disposition": 'attachment; filename="../League.csv"'}, CUP
    assert its(tmp_path, "add", f"{server.url}/s3cret", "--no-report").status == 0
    assert "s3cret" not in str(all_tables(tmp_path))
    assert "unchanged" in its(tmp_path, "pull").out
    server.replies["/real"] = 200, {}, MORE
    assert its(tmp_path, "pull").status == 0
    assert (tmp_path / "data/raw/League.csv").read_text() == MORE
    assert not (tmp_path / "data/kept").exists()


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((500, {}, CUP), "status 500"),
        ((403, {}, ""), "shared with anyone"),
        ((200, {}, "<!DOCTYPE html><title>Sign in</title>"), "sign-in page"),
        ((200, {}, ""), "empty"),
        ((200, {}, "\0\1\2" * 9), "cannot read"),
        ((200, {}, "Try again later"), "new copy"),
        ((200, {"Content-Length": 900}, MORE), "cut off"),
        ((200, {"Content-Length": 1 << 40}, MORE), "larger than"),
        ((200, {"Content-Length": 900, "Stall": 1}, MORE), "too long"),
        ((302, {"Location": "ftp://127.0.0.1/a.csv"}, ""), "could not be reached"),
    ],
)
def test_a_failure_keeps_the_last_copy_and_the_others_go_on(club, server, monkeypatch, reply, cause):
    monkeypatch.setattr(download, "TIMEOUT", 1 if "Stall" in reply[1] else 30)
    server.replies["/a"] = reply
    ran = its(club, "pull")
    assert (ran.status, cause in ran.out, "127.0.0.1" in ran.out + ran.err) == (1, True, False)
    assert [(club / f"data/raw/{name}.csv").read_text() for name in "ab"] == [CUP, OPEN.replace("7", "8")]


@pytest.mark.parametrize("fewer", ["".join(CUP.splitlines(keepends=True)[:-1]), MORE.replace("Ash,7", "Ash,1")])
def test_a_copy_that_lacks_a_row_is_taken_and_the_old_one_kept(club, server, fewer):
    server.replies["/a"], server.replies["/b"] = (200, {}, fewer), (200, {}, OPEN)
    assert "changed or gone: 1." in its(club, "pull").out
    assert [(club / f"data/{folder}/a.csv").read_text() for folder in ("raw", "kept")] == [fewer, CUP]


def test_only_http_is_followed(club):
    assert "must start with https" in its(club, "add", (club / "data/raw/a.csv").as_uri()).err


def test_a_kill_in_mid_download_changes_nothing(club, server):
    server.replies["/a"] = 200, {"Content-Length": 900, "Stall": 1}, MORE
    before = snapshot(club)
    with subprocess.Popen([sys.executable, "-m", "its_analytics", "-C", club, "pull"]) as pulling:
        assert server.stalling.wait(60)
        pulling.kill()
    assert snapshot(club) == before


@pytest.mark.parametrize(
    ("link", "direct"),
    [
        ("d/1Ab-c/edit?usp=sharing", "d/1Ab-c/export?format=xlsx"),
        ("u/0/d/1Ab-c/edit?gid=12#gid=12", "d/1Ab-c/export?format=csv&gid=12"),
        ("d/e/2PAC/pubhtml", "d/e/2PAC/pub?output=xlsx"),
        ("d/1Ab-c/export?format=ods", "d/1Ab-c/export?format=ods"),
    ],
)
def test_a_google_link_becomes_an_export(link, direct):
    start = "https://docs.google.com/spreadsheets/"
    assert download.direct_address(start + link) == start + direct
