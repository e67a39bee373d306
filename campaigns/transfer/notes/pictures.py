"""The picture files that come with notes. Only those that a note shows are imported."""

import io
import posixpath
import re
from collections import defaultdict
from hashlib import sha256

from PIL import Image

from campaigns.core.markdown.links import Link, name_key
from campaigns.core.rendering import pictures
from campaigns.core.rendering.photos import FORMATS
from campaigns.core.util import limits
from campaigns.core.util.keys import keyed_fingerprint
from campaigns.transfer.notes.files import File, tails_of
from campaigns.transfer.reading import NO_ROOM_FOR_PICTURES, BadFile, require
from campaigns.transfer.unpacking import checked_picture


class Pictures:
    def __init__(self, campaign_key: str, files: list[File], faults: dict[str, str]) -> None:
        """`faults` says, by path, why a picture cannot be used. This class adds to it."""
        self.campaign_key, self.files, self.faults = campaign_key, files, faults
        self.keys: dict[str, str] = {}
        self._by_path = {file.path.casefold(): file for file in files}
        self._by_tail, self._by_stem, self._stored = defaultdict(list), defaultdict(list), defaultdict(list)
        for file in (file for file in files if len(file.path) < limits.LINE_LENGTH):
            self._by_stem[name_key(file.stem)].append(file)
            for tail in tails_of(file.path):
                self._by_tail[name_key(tail)].append(file)
        for path in pictures.stored_besides(campaign_key, ()):
            self._stored[path.stat().st_size].append(path)

    def _file_for(self, link: Link, folder: str, *, for_players: bool) -> File | None:
        """Finds the file that a link means. For players it never guesses, because the guess might be the GM's copy."""
        written = link.target.partition("#")[0].strip().casefold()[: limits.LINE_LENGTH]
        beside = posixpath.normpath(posixpath.join(folder.casefold(), written))
        tails = tails_of(re.sub(r"^(\.{0,2}/)+", "", written))
        if file := self._by_path.get(beside) or self._by_path.get(tails[0]):
            return file
        # The link may leave out folders above the picture, or name folders above those that were sent.
        named = (
            self._by_tail.get(name_key(tails[0])) or [self._by_path[one] for one in tails if one in self._by_path][:1]
        )
        if not named and not (for_players and link.file_key):
            named = self._by_tail.get(name_key(tails[-1])) or self._by_stem.get(name_key(link.words), [])
        return named[0] if len(named) == 1 or (named and not for_players) else None

    def key_for(self, link: Link, folder: str, *, for_players: bool) -> str:
        """Returns the key of the linked picture, or an empty string if its file is missing or cannot be used."""
        file = self._file_for(link, folder, for_players=for_players)
        if file and file.path not in self.keys and file.path not in self.faults:
            try:
                self.keys[file.path] = self._key_of(file)
            except BadFile as fault:
                self.faults[file.path] = str(fault)
        return self.keys.get(file.path, "") if file else ""

    def if_stored(self, key: str) -> str:
        return key if key and pictures.path_of(self.campaign_key, key).exists() else ""

    def _key_of(self, file: File) -> str:
        """The same contents always get the same key, which nobody can guess. A stored picture keeps its key."""
        content = file.read(limits.PICTURE_BYTES)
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
        """Returns how many bytes were stored. A picture that cannot be stored is added to `faults`."""
        try:
            require(room > 0, NO_ROOM_FOR_PICTURES)
            content = checked_picture(file.opened(), pictures.SCENE_PIXELS)
        except BadFile as fault:
            self.faults |= {path: str(fault) for path, its_key in self.keys.items() if its_key == key}
            return 0
        pictures.store(self.campaign_key, content, key)
        return len(content)
