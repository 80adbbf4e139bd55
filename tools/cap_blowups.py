"""Checks small files that decode large, each within 5 seconds and 500 MiB: python tools/cap_blowups.py

It needs Linux, where a process's resident memory can be watched. One that passes either cap is killed.
"""

import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from builders import BLOWUPS, put

SECONDS, MEBIBYTES = 5, 500


def capped(folder: Path) -> tuple[int, float, float]:
    """The exit status of `its check`, its seconds and its peak MiB."""
    command = [sys.executable, "-m", "its_analytics", "-C", str(folder), "check"]
    began, peak = time.monotonic(), 0.0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(OSError, IndexError):
                peak = int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]) / 1024
            if peak > MEBIBYTES or time.monotonic() - began > SECONDS:
                process.kill()
            time.sleep(0.005)
    return process.returncode, time.monotonic() - began, peak


def main() -> bool:
    failed = False
    for name, (make, games) in BLOWUPS.items():
        with tempfile.TemporaryDirectory() as folder:
            files = make()
            status, seconds, peak = capped(put(Path(folder), files))
        failed |= status != (0 if games else 1)
        outcome = {0: "read", 1: "refused"}.get(status, "KILLED")
        print(f"{name} ({sum(map(len, files.values())) / 1000:,.0f} kB): {outcome} in {seconds:.1f} s, {peak:.0f} MiB")
    return failed


if __name__ == "__main__":
    sys.exit(main())
