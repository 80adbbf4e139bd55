"""Vega, as one script that needs no network."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

import vl_convert

from its_analytics.report.store import ASSETS, Store

# Vega has a folder of its own, so that it outlives rebuilds and stays in browsers' caches.
VEGA = f"{ASSETS}vega-{vl_convert.__version__}/vega.js"  # type: ignore[attr-defined]
_BUNDLER = "import sys, vl_convert; sys.stdout.buffer.write(vl_convert.javascript_bundle().encode())"


@contextmanager
def bundling(store: Store) -> Iterator[Callable[[], bytes]]:
    """Gives a function that waits for the script. We reuse the earlier site's script if it has the same version.

    Bundling takes as long as the rest of the site and holds the GIL, so another process does it meanwhile.
    """
    earlier = store.intact(VEGA).get(VEGA)
    process = None

    def wait_for_script() -> bytes:
        if process and (script := process.communicate()[0]) and process.returncode == 0:
            return script
        return earlier or vl_convert.javascript_bundle().encode()  # type: ignore[call-arg]

    with ExitStack() as stack:
        if not earlier and sys.executable:
            with suppress(OSError):
                command = [sys.executable, "-P", "-c", _BUNDLER]
                process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
                stack.enter_context(process)
                stack.callback(process.kill)
        yield wait_for_script
