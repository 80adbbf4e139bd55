"""What the tools that look at a release share: its code, and running commands in whichever package is imported."""

import io
import os
import subprocess
import sys
import tarfile
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parent.parent


def check_out(commit: str, folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", commit, "its_analytics", "pipelines"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
    return folder


def start_with(code: Path, *arguments: str | Path) -> "subprocess.Popen[bytes]":
    """Starts Python with the package that lies in the folder `code`."""
    return subprocess.Popen([sys.executable, *arguments], env=os.environ | {"PYTHONPATH": str(code)})


def its(arguments: Sequence[str]) -> tuple[str, str]:
    """What a command prints to standard output and to standard error, in the current folder."""
    from its_analytics.cli import main

    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["its", *arguments]),
        mock.patch.object(sys, "stdin", None),
        redirect_stdout(out),
        redirect_stderr(err),
        suppress(SystemExit),
    ):
        main()
    return out.getvalue(), err.getvalue()
