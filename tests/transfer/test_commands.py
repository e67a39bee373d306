"""`darkreach export` and `darkreach import`."""

import io

import pytest
from django.core.management import CommandError, call_command

from campaigns.core.util import limits
from campaigns.models import Campaign
from tests.support.cast import Cast
from tests.transfer.files import FIXTURES, everything_stored, exported

FOREIGN = FIXTURES / "foundry" / "before-5.json"


def run(*words):
    output = io.StringIO()
    call_command(*map(str, words), stdout=output)
    return output.getvalue()


def test_the_only_campaign_needs_no_name_and_no_earlier_export_is_replaced(cast, gm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gm.submit("rename", {"new_name": "Łódź"})
    assert [run("export"), run("export")] == ["Saved Łódź as Łódź.zip\n", "Saved Łódź as Łódź 2.zip\n"]
    assert "Hunters: " + cast.table.hunters[0].name in run("import", "Łódź.zip", "--dry-run")
    assert Campaign.objects.count() == 1
    printed, copy = run("import", "Łódź.zip"), Campaign.objects.last()
    assert copy.seats.get(role="gm").link in printed
    with pytest.raises(CommandError, match=f"could be 2 campaigns.*{copy.key}"):
        run("export", "łódź")
    run("export", copy.key, "-o", "copy.zip")
    assert (tmp_path / "copy.zip").read_bytes() == exported(cast.campaign_id)


def test_a_dry_run_needs_no_campaign(host):
    before = everything_stored()
    assert "Driving 3" in run("import", FOREIGN, "--dry-run")
    assert everything_stored() == before


def test_a_hunter_goes_to_the_one_campaign_of_their_game_once_the_questions_are_answered(cast):
    cell = Cast("reckoning", [])
    with pytest.raises(CommandError, match="Which Drive is “Expiación”"):
        run("import", FOREIGN, "--creed", "martial")
    with pytest.raises(CommandError, match="no Drive called “Spite”"):
        run("import", FOREIGN, "--creed", "martial", "--drive", "Spite")
    with pytest.raises(CommandError, match="plays Hunters of Darkreach"):
        run("import", FOREIGN, "--campaign", cast.campaign.key)
    assert "free for a player to take" in run("import", FOREIGN, "--creed", "martial", "--drive", "Envy")
    [hunter] = cell.table.hunters[4:]
    assert (hunter.name, hunter.sheet.creed, hunter.sheet.drive, hunter.seat) == (
        "Inés Carvalho",
        "Martial",
        "Envy",
        "",
    )


def test_paths_and_names_that_lead_nowhere_are_named(cast, tmp_path):
    for words, cause in [
        (("import", tmp_path / "none.zip"), "Cannot read .*none.zip: No such file"),
        (("import", tmp_path), "There is no Markdown file here"),
        (("export", "-o", tmp_path / "no" / "such.zip"), "Cannot write .*such.zip"),
        (("export", "Atlantis"), "No campaign matches “Atlantis”"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run(*words)


def test_a_refusal_is_one_line_and_a_failing_exit(server, tmp_path):
    file = tmp_path / "actor.json"
    file.write_text('{"type": "vampire\\u001b[2J\\nlord", "system": {}}')
    done = server.run("import", file, "--dry-run", check=False)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "A hunter was expected" in done.stderr
    assert "\x1b" not in done.stderr


def test_an_export_replaces_only_an_export_or_an_empty_file_and_makes_its_folder(cast, tmp_path):
    notes, empty = tmp_path / "notes.txt", tmp_path / "empty"
    notes.write_text("The sexton lies.")
    empty.touch()
    with pytest.raises(CommandError, match="is not a campaign’s export"):
        run("export", "-o", notes)
    for target in (empty, empty, f"{tmp_path}/new/"):
        run("export", "-o", target)
    assert notes.read_text() == "The sexton lies."
    assert [file.read_bytes() for file in (tmp_path / "new").iterdir()] == [empty.read_bytes()]


def test_an_export_that_would_not_import_says_so(cast, gm, tmp_path, monkeypatch):
    gm.do("message", {"text": "Hello"})
    monkeypatch.setattr(limits, "LOG_VALUES", 5)
    warning = io.StringIO()
    call_command("export", "-o", str(tmp_path), stdout=io.StringIO(), stderr=warning)
    assert all("more than 5 values" in told for told in (warning.getvalue(), gm.get("export", checked=1).text))
    assert "(cannot be imported)" in gm.get("export")["Content-Disposition"]


@pytest.mark.parametrize(("name", "typed"), [("Søren’s Łódź", "soren's lodz"), ("夜の狩り", "狩り")])
def test_a_campaign_is_named_as_people_type(gm, name, typed):
    gm.submit("rename", {"new_name": name})
    assert name in run("links", typed)
