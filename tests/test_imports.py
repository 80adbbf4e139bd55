"""Imports flow one way, each kind of code stays in its layer, and help stays light."""

import ast
import re
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter

from helpers import ROOT

PACKAGE = ROOT / "its_analytics"
BASE = {"errors", "text", "version", "arrays", "words", "database"}
DISK = BASE | {"folders", "writing", "outputs"}
MODELS = {"ratings", "forecast", "balance", "pairing"}
MAY_IMPORT = {
    **dict.fromkeys({*BASE, *MODELS, "folders", "rules"}, BASE),
    "writing": BASE | {"folders"},
    "outputs": BASE | {"folders", "writing"},
    "names": BASE | {"rules"},
    "simulate": BASE | {"rules"},
    "ingest": BASE | {"rules", "names"},
    "warehouse": DISK | {"rules", "names", "ingest", "ratings", "balance"},
    "queries": BASE | {"rules", "names", "ingest", "ratings", "forecast", "warehouse"},
    "report": DISK | {"rules", "warehouse", "queries"},
    "workspace": DISK
    | {"rules", "names", "ingest", "pairing", "forecast", "simulate", "warehouse", "queries", "report"},
    "commands": BASE | {"folders", "ingest", "ratings", "forecast", "warehouse", "queries", "report", "workspace"},
    "api": BASE | {"folders", "warehouse", "queries", "workspace", "commands"},
    "cli": DISK | {"warehouse", "queries", "workspace", "commands"},
    "__init__": BASE | {"api", "workspace"},
    "__main__": {"cli"},
}
STAGES = ["read", "recognise", "reshape", "parse", "identify", "check"]


def name_of(path):
    return ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__")


TREES = {name_of(path): ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py")}


def imports(tree):
    """Our own modules that a module imports, also late and for types only."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "a relative import"
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                package, _, name = (prefix + alias.name).partition(".")
                if package == "its_analytics":
                    yield name if name in TREES else name.rpartition(".")[0] or "__init__"


GRAPH = {module: set(imports(tree)) - {module} for module, tree in TREES.items()}
EDGES = [(module.split("."), other.split(".")) for module, others in GRAPH.items() for other in others]


def test_layers_import_only_those_below():
    assert [(a, b) for a, b in EDGES if b[0] not in {a[0], *MAY_IMPORT[a[0]]}] == []


def test_no_stage_of_the_ingest_imports_a_later_one():
    stage = {("ingest", name): n for n, name in enumerate(STAGES)}
    between = [(a, b) for a, b in EDGES if tuple(a[:2]) in stage and tuple(b[:2]) in stage]
    assert between
    assert [(a, b) for a, b in between if stage[tuple(b[:2])] > stage[tuple(a[:2])]] == []


def test_there_are_no_circles():
    assert set(TopologicalSorter(GRAPH).static_order()) == set(TREES)


def test_the_fronts_hold_no_sql():
    paths = [*(PACKAGE / "cli").glob("*.py"), *(PACKAGE / "report").rglob("*.py"), *(PACKAGE / "api").glob("*.py")]
    code = {path.name: re.sub(r'(?s)""".*?"""', "", path.read_text("utf-8")) for path in paths}  # help has examples
    assert [name for name, text in code.items() if re.search(r"\b(SELECT|FROM|WHERE)\b", text)] == []


def test_no_two_public_classes_share_a_name():
    classes = [node.name for tree in TREES.values() for node in tree.body if isinstance(node, ast.ClassDef)]
    assert [name for name, uses in Counter(classes).items() if uses > 1 and not name.startswith("_")] == []


def test_help_imports_nothing_heavy():
    code = (
        "import sys, its_analytics.cli.group; print({'duckdb', 'polars', 'numpy', 'rich', 'altair'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
