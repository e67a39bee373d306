"""Large files reach the disk a megabyte at a time, so that no roll's commit waits behind a whole one."""

import os
import random
from collections import defaultdict
from itertools import pairwise

import pytest
from django.db import connection

from campaigns.models import Campaign, StoredPiece
from campaigns.transfer.spool import Spool
from darkreach_site.backups.saving import back_up
from darkreach_site.folder import DataFolder

MEGABYTE = 2**20


@pytest.fixture
def flushed(monkeypatch):
    """For each file, its size at each flush."""
    sizes = defaultdict(lambda: [0])

    def note(file):
        status = os.fstat(file if isinstance(file, int) else file.fileno())
        sizes[status.st_ino].append(status.st_size)

    monkeypatch.setattr(os, "fsync", note)
    return sizes


def largest_step(sizes):
    return max(after - before for before, after in pairwise(sizes))


def test_what_an_import_or_an_export_sets_aside_is_flushed_as_it_grows(flushed):
    Spool()["picture"] = bytes(5 * MEGABYTE)
    (sizes,) = flushed.values()
    assert (sizes[-1], largest_step(sizes)) == (5 * MEGABYTE, MEGABYTE)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It is about SQLite's copy.")
def test_both_large_files_of_a_backup_are_flushed_as_they_grow(transactional_db, tmp_path, flushed):
    campaign, folder = Campaign.objects.create(name="Large"), DataFolder(tmp_path)
    StoredPiece.objects.create(campaign=campaign, data=random.Random(1).randbytes(5 * MEGABYTE).hex())
    folder.create()
    back_up(folder, tmp_path / "backup.zip")
    large = [sizes for sizes in flushed.values() if sizes[-1] > 5 * MEGABYTE]
    assert [largest_step(sizes) < 3.5 * MEGABYTE for sizes in large] == [True, True]
