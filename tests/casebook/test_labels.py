"""A link's label never tells players a name that a public name stands in for."""

import pytest

from campaigns.core.index.filing import file_older_campaigns
from campaigns.models import Campaign, Listing, Reading
from tests.support.book import listed, read, write
from tests.support.play import words

LINKS = [
    "[Elias Crowe](Elias%20Crowe.md)",
    "[[NPCs/Elias Crowe|Elias Crowe]]",
    "[[Elias Crowe|Old Crowe]]",
    "[[The Tollman|elias crowe]]",
    "[NPCs/Elias Crowe.md](NPCs/Elias%20Crowe.md)",
    "[Elias Crowe](somewhere/else.md)",
    "[Elias Crowe][1]\n\n[1]: Elias%20Crowe.md",
]


@pytest.fixture
def tollman(gm):
    return write(gm, "Elias Crowe", public_name="The Tollman", other_names="Old Crowe")


@pytest.mark.parametrize("link", LINKS)
def test_it_reads_as_the_public_name_on_a_page(tollman, gm, player, link):
    assert "Ask The Tollman" in read(player, write(gm, "The gate", True, description=f"Ask {link}"))


@pytest.mark.parametrize("link", LINKS)
def test_it_reads_as_the_public_name_on_a_card(tollman, gm, player, link):
    gm.do("say", {"text": f"Ask {link}"})
    assert "Ask The Tollman" in words(player.page("log"))


@pytest.mark.parametrize("link", LINKS)
def test_a_search_finds_it_by_the_public_name_alone(tollman, gm, player, link):
    gate = write(gm, "The gate", True, description=f"Ask {link}")
    assert (listed(player, q="crowe"), listed(player, q="tollman")) == ([], [gate])


def test_a_label_of_the_gms_own_choosing_stays(tollman, gm, player):
    gate = write(gm, "The gate", True, description="Ask [[Elias Crowe|the old man]].")
    assert ("Ask the old man." in read(player, gate), listed(player, q="old man")) == (True, [gate])


def test_a_players_own_label_does_not_confirm_their_guess(tollman, gm, player):
    gm.do("reveal-page", page=tollman, to="")
    player.do("note", {"text": "Is he [[The Tollman|Elias Crowe]]?"}, on=tollman)
    assert "Is he Elias Crowe?" in read(player, tollman)


@pytest.fixture
def upgraded(tollman, gm, player):
    """A page that the player has read, and that an older release indexed under its link's label."""
    read(player, write(gm, "The gate", True, description=LINKS[0]))
    Listing.objects.filter(title="The gate").update(public_words="the gate elias crowe")
    Campaign.objects.update(index_version=1)
    file_older_campaigns()


def test_an_upgrade_takes_such_labels_out_of_the_stored_index(upgraded, player):
    assert listed(player, q="crowe") == []


def test_an_upgrade_keeps_what_was_read(upgraded):
    assert Reading.objects.count() == 1
