#!/usr/bin/env python
"""Django's usual entry point. It does the same as the `darkreach` command, but alone it lists the commands."""

import sys

from darkreach_site.cli import run

if __name__ == "__main__":
    run(sys.argv)
