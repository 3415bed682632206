"""The site's gzipped size: what is downloaded before the first roll, and in total."""

import gzip
from collections import Counter
from pathlib import Path

PARTS = {"pyodide": "Pyodide", "python": "Python archive: standard library, PyScript and the app"}
_DEFERRED_PART = "Fetched on first use, or only for the offline copy"
_STARTUP_STEMS = ("index.html", "antonio", "boot", "interpreter", "main", "pyscript", "style")


def build_report(site: Path) -> str:
    sizes: Counter[str] = Counter()
    for path in site.rglob("*"):
        if path.is_file():
            stem = path.name.partition("-")[0]
            part = PARTS.get(stem, "The page" if stem in _STARTUP_STEMS else _DEFERRED_PART)
            sizes[part] += len(gzip.compress(path.read_bytes()))
    deferred_size = sizes.pop(_DEFERRED_PART)
    rows = [
        *sizes.most_common(),
        ("**Before the first roll**", sizes.total()),
        (_DEFERRED_PART, deferred_size),
        ("**The whole offline copy**", sizes.total() + deferred_size),
    ]
    lines = [f"| {part} | {size / 1e6:.2f} MB |" for part, size in rows]
    return "\n".join(["| Part | Gzipped |", "|---|---|", *lines])
