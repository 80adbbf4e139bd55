"""Imports flow one way, and help stays light."""

import ast
import subprocess
import sys

from helpers import ROOT

BASE = {"errors", "text", "version", "arrays"}
MAY_IMPORT = {
    **dict.fromkeys(BASE, frozenset()),
    **dict.fromkeys(("folders", "rules", "ratings", "forecast", "balance", "pairing", "names"), BASE),
    "simulate": BASE | {"rules"},
    "ingest": BASE | {"rules", "names"},
    "warehouse": BASE | {"folders", "rules", "ingest", "ratings", "balance"},
    "queries": BASE | {"rules", "ingest", "warehouse"},
    "report": BASE | {"folders", "warehouse"},
    "workspace": BASE
    | {"folders", "rules", "names", "ingest", "ratings", "forecast", "pairing", "simulate"}
    | {"warehouse", "queries", "report"},
    "api": BASE | {"folders", "warehouse", "queries", "report", "workspace"},
    "cli": BASE | {"folders", "warehouse", "queries", "workspace"},
    "__init__": BASE | {"api", "workspace"},
    "__main__": {"cli"},
}


def test_direction_of_imports():
    for path in (ROOT / "its_analytics").rglob("*.py"):
        layer = path.relative_to(ROOT / "its_analytics").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                assert not getattr(node, "level", 0), f"{path} has a relative import"
                for package, *rest in ((prefix + name.name).split(".") for name in node.names):
                    assert package != "its_analytics" or rest[0] in {layer, *MAY_IMPORT[layer]}, (
                        f"{path} imports {rest[0]}"
                    )


def test_help_imports_nothing_heavy():
    code = "import sys, its_analytics.cli; print({'duckdb', 'polars', 'numpy', 'rich', 'altair'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
