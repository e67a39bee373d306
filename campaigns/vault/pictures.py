"""The pictures that come with notes. Only those that a note shows are taken."""

import io
import posixpath
from collections import defaultdict
from hashlib import sha256

from PIL import Image

from campaigns.basics import limits
from campaigns.basics.keys import keyed_fingerprint
from campaigns.display import pictures
from campaigns.display.photos import FORMATS
from campaigns.transfer.reading import BadFile, megabytes, require
from campaigns.transfer.unpacking import checked_picture
from campaigns.vault.files import File
from campaigns.writing.links import Link, name_key


class Pictures:
    def __init__(self, campaign_key: str, files: list[File], faults: dict[str, str]) -> None:
        """`faults` has the reason for each that cannot be used, by its path, and is added to."""
        self.campaign_key, self.files, self.faults = campaign_key, files, faults
        self.keys: dict[str, str] = {}
        self._by_name, self._stored = defaultdict(list), defaultdict(list)
        for file in files:
            self._by_name[name_key(file.stem)].append(file)
        for path in pictures.stored_besides(campaign_key, ()):
            self._stored[path.stat().st_size].append(path)

    def key_for(self, link: Link, folder: str) -> str:
        """Empty if that picture did not come. The path as written decides between two of one name."""
        written = link.target.partition("#")[0].strip().casefold()
        beside = posixpath.normpath(posixpath.join(folder.casefold(), written))

        def distance(file: File) -> tuple[bool, ...]:
            path = file.path.casefold()
            return path != beside, not f"/{path}".endswith(f"/{written}"), not written.endswith(file.ending)

        file = min(self._by_name[name_key(link.words)], key=distance, default=None)
        if file and file.path not in self.keys and file.path not in self.faults:
            try:
                self.keys[file.path] = self._key_of(file)
            except BadFile as fault:
                self.faults[file.path] = str(fault)
        return self.keys.get(file.path, "") if file else ""

    def if_stored(self, key: str) -> str:
        return key if key and pictures.path_of(self.campaign_key, key).exists() else ""

    def _key_of(self, file: File) -> str:
        """The same file always gets the same key, which nobody can guess. One from an export keeps its own."""
        require(file.size <= limits.PICTURE_BYTES, f"It is larger than {megabytes(limits.PICTURE_BYTES)}.")
        content = file.opened()
        if stored := next((path for path in self._stored[len(content)] if path.read_bytes() == content), None):
            return stored.stem
        try:
            Image.open(io.BytesIO(content), formats=FORMATS).close()
        except Exception as error:  # Each of Pillow's decoders has errors of its own.
            raise BadFile("It is damaged, or is no picture.") from error
        return keyed_fingerprint(self.campaign_key + sha256(content).hexdigest())[:16]

    def unused(self) -> list[File]:
        return [file for file in self.files if file.path not in self.keys and file.path not in self.faults]

    def to_store(self) -> list[tuple[File, str]]:
        wanted = {self.keys[file.path]: file for file in self.files if file.path in self.keys}
        return [(file, key) for key, file in wanted.items() if not pictures.path_of(self.campaign_key, key).exists()]

    def store(self, file: File, key: str, room: int) -> int:
        """Returns the bytes that it took. One that cannot be stored joins the faults."""
        try:
            require(room > 0, f"A campaign holds at most {megabytes(limits.CAMPAIGN_PICTURE_BYTES)} of pictures.")
            content = checked_picture(file.opened(), pictures.SCENE_PIXELS)
        except BadFile as fault:
            self.faults |= {path: str(fault) for path, its_key in self.keys.items() if its_key == key}
            return 0
        pictures.store(self.campaign_key, content, key)
        return len(content)
