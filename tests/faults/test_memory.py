"""Large pictures and imports, in a process that may have 1 GiB. `pytest -m long -rP` prints each peak."""

import json
import os
import re
import sys
import zipfile

import pytest
from PIL import Image

from campaigns.core.util import limits
from campaigns.core.util.keys import new_key
from tests.core.rendering.test_photos import LARGE_HEIC
from tests.transfer.files import members, stored_archive

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It reads the peak from Linux's /proc.")
MOST_MEBIBYTES = 400
ROLLS = int(os.environ.get("FAULTS_ROLLS", 40_000))
CAPPED = """
import atexit, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
atexit.register(lambda: print(open("/proc/self/status").read()))
from darkreach_site.cli import main
main()
"""
TWO_AT_ONCE = """
from concurrent.futures import ThreadPoolExecutor
import darkreach_site.asgi
from campaigns.core.rendering import photos, pictures
def take(path):
    try:
        with open(path, "rb") as file:
            return pictures.reencode(file, pictures.SCENE_PIXELS)[8:12].decode()
    except photos.BadPicture as refusal:
        return str(refusal)
print(list(ThreadPoolExecutor(2).map(take, [{path!r}] * 2)))
"""


@pytest.fixture
def capped(new_server):
    server = new_server(command=(sys.executable, "-c", CAPPED), DATABASE_URL="")

    def run(*words):
        printed = server.run(*words).stdout
        peak = int(re.search(r"VmHWM:\s*(\d+)", printed)[1]) // 1024
        print(f"{peak} MiB")
        assert peak < MOST_MEBIBYTES
        return printed

    return run


@pytest.mark.parametrize(
    ("mode", "size", "kind", "options", "result"),
    [
        ("RGB", (8160, 6144), "JPEG", {}, "WEBP"),
        ("RGB", (8160, 6144), "JPEG", {"progressive": True}, "WEBP"),
        ("RGBA", (8500, 6470), "PNG", {"compress_level": 1}, "WEBP"),
        ("RGBA", (4100, 3170), "WEBP", {"method": 0}, "WEBP"),
        ("RGBA", (11_900, 10_000), "PNG", {"compress_level": 1}, "more than 55 megapixels"),
    ],
)
def test_two_large_pictures_at_once(capped, tmp_path, mode, size, kind, options, result):
    Image.new(mode, size, (20, 90, 200, 128)[: len(mode)]).save(tmp_path / "large", kind, **options)
    assert capped("shell", "--no-imports", "-c", TWO_AT_ONCE.format(path=str(tmp_path / "large"))).count(result) == 2


def test_two_heic_photographs_of_24_megapixels_at_once(capped):
    assert capped("shell", "--no-imports", "-c", TWO_AT_ONCE.format(path=str(LARGE_HEIC))).count("WEBP") == 2


def lengthened(path, game, sample_of, copies):
    """A first release's export with many copies of one of its entries."""
    files = members(stored_archive(game))
    log = files.pop("log.json")
    sample = json.dumps(entry := sample_of(log), ensure_ascii=False)
    files["campaign.json"] = json.dumps(files["campaign.json"] | {"entries": len(log) + copies})
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
        with archive.open("log.json", "w") as file:
            file.write(json.dumps(log)[:-1].encode())
            for _ in range(copies):
                file.write(f",\n{sample.replace(entry['key'], new_key())}".encode())
            file.write(b"]")
    return path


def a_roll(log):
    return next(entry for entry in log if entry["kind"] == "roll" and entry["effects"])


def a_full_notepad(log):
    entry, text = next(entry for entry in log if entry["kind"] == "notepad"), "夜" * limits.PROSE_LENGTH
    return entry | {"effects": [entry["effects"][0] | {"before": text, "operation": ["set", text]}]}


@pytest.mark.parametrize(("sample_of", "copies"), [(a_roll, ROLLS), (a_full_notepad, 1330)])
def test_a_long_log_comes_in(capped, tmp_path, sample_of, copies):
    assert "/s/" in capped("import", lengthened(tmp_path / "long.zip", "darkreach", sample_of, copies))
