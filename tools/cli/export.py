"""Copies the site into a directory that may contain other files."""

import shutil
from pathlib import Path

# Lists the files that the last export wrote, which are the only ones that the next may replace.
MANIFEST_NAME = "readyroom-files.txt"


class ExportConflictError(Exception):
    """Exporting would overwrite something that an earlier export did not write."""


def list_relative_paths(directory: Path) -> set[str]:
    return {
        path.relative_to(directory).as_posix() for path in directory.rglob("*") if path.is_file()
    }


def export(site: Path, output_directory: Path) -> None:
    """Copy `site` into `output_directory`, replacing only the files of a previous export.

    Raises `ExportConflictError`, before any write, if another file would be overwritten.
    """
    manifest = output_directory / MANIFEST_NAME
    previous_names = (
        set(manifest.read_text(encoding="utf-8").splitlines()) if manifest.exists() else set()
    )
    names = list_relative_paths(site) - {MANIFEST_NAME}
    if conflicts := sorted(
        name for name in names - previous_names if (output_directory / name).exists()
    ):
        raise ExportConflictError(
            f"{output_directory} already has {', '.join(conflicts)}, not written by Ready Room. "
            "Nothing was changed: choose another folder."
        )

    output_directory.mkdir(parents=True, exist_ok=True)
    # The manifest is written first, so that an interrupted export can be run again.
    manifest.write_text("\n".join(sorted(names | previous_names)), encoding="utf-8")
    # The page and the service worker go last, so that a live site never names a missing file.
    for name in sorted(names, key=lambda name: (name in {"index.html", "sw.js"}, name)):
        (output_directory / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(site / name, output_directory / name)
    for name in previous_names - names:
        if (output_directory / name).resolve().is_relative_to(output_directory.resolve()):
            (output_directory / name).unlink(missing_ok=True)
    manifest.write_text("\n".join(sorted(names)), encoding="utf-8")
