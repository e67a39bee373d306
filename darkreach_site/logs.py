"""Keep seat and invite secrets out of the log."""

import logging
import re

SECRET_IN_PATH = re.compile(r"(/(?:s|join)/+)[\w%-]+")


class DiscreetFormatter(logging.Formatter):
    """Blanks secrets in the finished text, so that tracebacks are covered too."""

    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {message}", datefmt="%Y-%m-%d %H:%M:%SZ", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_IN_PATH.sub(r"\1[secret]", super().format(record))
