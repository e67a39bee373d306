"""Naming the pictures of an export. Each is a WebP file, whatever ending the texts give it."""

import re
from urllib.parse import quote

from campaigns.core.markdown.links import LINK_OR_CODE, link_in
from campaigns.core.rendering import pictures
from campaigns.core.state.pieces import Clue, Paged
from campaigns.transfer.notes.contents import Casebook
from campaigns.transfer.notes.note_pictures import pictures_in
from campaigns.transfer.notes.paths import Paths


class ExportedPictures:
    def __init__(self, book: Casebook) -> None:
        self._campaign_key = book.table.key
        # The file name of each picture, by its key.
        self.names: dict[str, str] = {}
        # The names of missing pictures are reserved, or the next import would show another picture in their place.
        texts = [(text, page.attachments) for page in book.pages for text in (page.description, page.notes)]
        texts += [(clue.text, {}) for clue in book.all(Clue)]
        missing = (link for text, has in texts for link in pictures_in(text) if link.file_key not in has)
        self._paths = Paths(f"{link.words}.webp" for link in missing)

    def name_of(self, key: str, stem: str) -> str:
        if key and key not in self.names and pictures.path_of(self._campaign_key, key).exists():
            self.names[key] = self._paths.free([], stem, ".webp")
        return self.names.get(key, "")

    def with_their_names(self, page: Paged, text: str) -> str:
        if not page.attachments:
            return text
        # Pictures that the text names in a way that LINK_OR_CODE misses, such as a reference-style link.
        rarer = {link.target: link for link in pictures_in(text) if link.file_key in page.attachments}
        for found in LINK_OR_CODE.finditer(text):
            rarer.pop("" if found["code"] else link_in(found).target, None)

        def renamed(found: re.Match[str]) -> str:
            link = None if found["code"] else link_in(found)
            if not (link and (name := self.name_of(page.attachments.get(link.file_key, ""), link.words))):
                return found[0]
            return found[0].replace(found["target"], name) if found["target"] else f"![{found['words']}]({quote(name)})"

        text = LINK_OR_CODE.sub(renamed, text)
        for target, link in list(rarer.items())[: len(page.attachments)]:
            if name := self.name_of(page.attachments[link.file_key], link.words):
                written = "|".join(map(re.escape, (target, quote(target), target.replace(" ", "%20"))))
                text = re.sub(rf"(?<=[\s(<:])(?:{written})(?![\w.])", quote(name), text)
        return text
