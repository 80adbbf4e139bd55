"""The command line. Commands are thin, and import what they need late, so that help is instant."""

import sys

INTERRUPTED = 130


def main(pipeline: str | None = None) -> None:
    """Runs `its`, or a script of pipelines/. The imports are inside the `try`, so that Ctrl-C is quiet there too."""
    try:
        from its_analytics.cli.group import its
        from its_analytics.cli.running import run

        if pipeline:
            from its_analytics.cli import pipelines

            run(getattr(pipelines, pipeline))
        run(its, "its")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
