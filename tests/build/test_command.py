"""`readyroom serve` and `readyroom export`."""

from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from tools.browsers import serve_directory
from tools.cli.cli import create_parser, main
from tools.cli.export import MANIFEST_NAME, list_relative_paths


def write_files(directory, files):
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text)
    return directory


def test_export_replaces_its_own_files_and_no_others(tmp_path):
    target = write_files(tmp_path / "www", {"notes.txt": "mine", "assets/map.png": "mine"})
    first = write_files(tmp_path / "1", {"index.html": "one", "assets/one.js": ""})
    second = write_files(tmp_path / "2", {"index.html": "two", "assets/two.js": ""})
    main(["export", str(target)], first)
    main(["export", str(target)], second)
    user_files = {"notes.txt", "assets/map.png"}
    assert list_relative_paths(target) == {
        "index.html",
        "assets/two.js",
        MANIFEST_NAME,
        *user_files,
    }
    assert (target / "index.html").read_text() == "two"


def test_export_refuses_to_overwrite_someone_elses_page(site, tmp_path):
    write_files(tmp_path, {"index.html": "my home page"})
    with pytest.raises(SystemExit, match=r"already has index\.html"):
        main(["export", str(tmp_path)], site)
    assert list_relative_paths(tmp_path) == {"index.html"}
    assert (tmp_path / "index.html").read_text() == "my home page"


def test_export_deletes_nothing_outside_its_folder(site, tmp_path):
    write_files(tmp_path, {"diary.txt": "mine", f"www/{MANIFEST_NAME}": "../diary.txt"})
    main(["export", str(tmp_path / "www")], site)
    assert (tmp_path / "diary.txt").exists()


def test_export_onto_a_file_is_explained(site, tmp_path):
    with pytest.raises(SystemExit, match="Cannot write to"):
        main(["export", str(write_files(tmp_path, {"www": ""}) / "www")], site)


def test_serve_is_for_this_machine_unless_told_otherwise():
    assert create_parser().parse_args(["serve"]).host == "127.0.0.1"


def test_a_busy_port_is_explained(site):
    with (
        serve_directory(site) as address,
        pytest.raises(SystemExit, match=r"already in use.*--port"),
    ):
        main(["serve", "--port", str(urlsplit(address).port)], site)


def test_an_impossible_port_is_explained(site, capsys):
    with pytest.raises(SystemExit):
        main(["serve", "--port", "70000"], site)
    assert "0 to 65535" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("pattern", "media_type", "caching"),
    [
        ("assets/*.wasm", "application/wasm", "immutable"),
        ("sw.js", "text/javascript", "no-cache"),
        ("index.html", "text/html", "no-cache"),
        ("*.webmanifest", "application/manifest+json", "no-cache"),
    ],
)
def test_headers(site, pattern, media_type, caching):
    name = next(site.glob(pattern)).relative_to(site).as_posix()
    with serve_directory(site) as address, urlopen(address + name) as response:
        assert response.headers.get_content_type() == media_type
        assert caching in response.headers["Cache-Control"]
        assert response.headers["Access-Control-Allow-Origin"] == "*"


def test_a_missing_asset_is_not_remembered_as_missing(site):
    with serve_directory(site) as address, pytest.raises(HTTPError) as caught:
        urlopen(f"{address}assets/gone.js")
    assert caught.value.headers["Cache-Control"] == "no-cache"
