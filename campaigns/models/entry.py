from typing import Any, cast

from django.db import models
from django.utils import timezone

from campaigns.core.util.keys import new_key
from campaigns.models.campaign import Campaign
from campaigns.models.entry_data import EntryData
from campaigns.rules.documents import NAME_LENGTH


class Entry(models.Model):
    """One card of the log. Entries and pieces name each other by key, which an export keeps."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    key = models.CharField(max_length=24, default=new_key)
    kind = models.CharField(max_length=24)
    at = models.DateTimeField(default=timezone.now)
    by = models.CharField(max_length=8, help_text="The role of the seat that acted.")
    audience = models.CharField(max_length=24, blank=True, help_text="Everyone if empty, 'gm', or a hunter's key.")
    hunter = models.CharField(max_length=24, blank=True)
    scene = models.CharField(max_length=NAME_LENGTH, blank=True)
    session = models.CharField(max_length=24, blank=True)
    text = models.TextField()
    data: "models.JSONField[EntryData, EntryData]" = models.JSONField(default=dict, blank=True)
    words = models.TextField(blank=True, help_text="What the card says to its whole audience, folded for search.")
    request_key = models.CharField(max_length=24, blank=True)

    family = models.CharField(max_length=24, help_text="The key of the first ancestor, or the entry's own.")
    parent = models.CharField(max_length=24, blank=True)
    revises = models.BooleanField(default=False, help_text="A new result, which replaces its family's earlier ones.")
    answers = models.CharField(max_length=48, blank=True, help_text="No two standing entries answer the same thing.")
    undone = models.BooleanField(default=False)
    void = models.BooleanField(default=False, help_text="Undone, or descended from an entry that is.")
    replaced = models.BooleanField(default=False, help_text="A later standing entry of the family revises it.")
    prep = models.BooleanField(default=False, db_default=False, help_text="In the casebook's changes, not in the log.")
    talk = models.BooleanField(default=False, db_default=False, help_text="Its kind is a line of talk.")

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="entry_key")]
        indexes = [
            models.Index(fields=["campaign", "id"], name="entries_in_order"),
            models.Index(fields=["campaign", "hunter", "kind", "id"], name="entries_of_hunter"),
            models.Index(fields=["campaign", "session"], name="entries_of_session"),
            models.Index(fields=["family"], name="entries_of_family"),
            models.Index(fields=["request_key"], name="entries_by_request"),
            models.Index(fields=["answers"], name="entries_by_answer"),
            models.Index(fields=["campaign", "id"], condition=models.Q(prep=True), name="entries_of_prep"),
            models.Index(fields=["campaign", "id"], condition=models.Q(talk=True), name="entries_of_talk"),
            models.Index(fields=["campaign", "id"], condition=models.Q(talk=False), name="entries_besides_talk"),
        ]

    def __str__(self) -> str:
        return self.text

    def note(self, name: str, value: Any) -> None:
        self.data = cast(EntryData, {**self.data, name: value})

    @property
    def grounds(self) -> list[str]:
        """The entries with which it is undone: its parent, any other that it `needs`, and the one it is `within`."""
        return [key for key in (self.parent, self.data.get("needs"), self.data.get("within")) if key]

    @property
    def dependants(self) -> list[str]:
        """The entries of other families that have it among their grounds."""
        return [*(part["key"] for part in self.data.get("parts", ())), *self.data.get("needed_by", ())]

    @property
    def is_result(self) -> bool:
        return self.revises or not self.parent

    @property
    def is_version(self) -> bool:
        """Whether it records a state of the roll. Such an entry is not struck out when a later result replaces it."""
        return self.is_result or "stays" in self.data

    @property
    def is_struck(self) -> bool:
        return self.void or (self.replaced and not self.is_version)


class Effect(models.Model):
    """What an entry did to one field of one piece or entry, with every amount resolved, and the value before it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="effects", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="effects")
    target = models.CharField(max_length=24)
    path = models.CharField(max_length=80)
    operation = models.JSONField(help_text="The operation's name, then its arguments.")
    before = models.JSONField(null=True)
    lasting = models.BooleanField(default=False, help_text="A cost or a fact, which a revision leaves standing.")
    live = models.BooleanField(default=True)
    place = models.BigIntegerField(
        default=0, help_text="The id of the entry at whose moment it applies: its own, unless it mends the past."
    )

    class Meta:
        indexes = [models.Index(fields=["campaign", "target", "path", "place", "id"], name="effects_in_history")]

    def __str__(self) -> str:
        return f"{self.target}.{self.path} {self.operation}"


class Receipt(models.Model):
    """A form that was acted on. The same key with the same contents is a repeat; with others it is a new submit."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="receipts", db_index=False)
    request_key = models.CharField(max_length=24)
    contents = models.CharField(max_length=16, help_text="A fingerprint of what the person filled in.")

    class Meta:
        indexes = [models.Index(fields=["request_key"], name="receipts_by_request")]

    def __str__(self) -> str:
        return self.request_key
