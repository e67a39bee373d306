"""Keep the log free of the secrets in links, and short while the disk, the database or Redis is in trouble."""

import logging
import re

from darkreach_site.errors import storage_problem

SECRET_IN_PATH = re.compile(r"(/(?:s|join|host)/+)[\w%-]+")


class DiscreetFormatter(logging.Formatter):
    """Blanks secrets in the finished text, so that tracebacks are covered too."""

    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {message}", datefmt="%Y-%m-%d %H:%M:%SZ", style="{")

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        error = record.exc_info[1] if record.exc_info else None
        if problem := storage_problem(error):
            # Every request fails like this until it is mended, and a traceback would not help, so log one line.
            text = f"{text.splitlines()[0]}. {problem.title}: {' '.join(str(error).split())}"
        elif error and record.name.startswith("channels_redis"):
            text = f"{text.splitlines()[0]}. Redis is not answering: {error}"
        return SECRET_IN_PATH.sub(r"\1[secret]", text)
