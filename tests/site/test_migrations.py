import pytest
from django.core.management import call_command


@pytest.mark.django_db
def test_the_migrations_match_the_models(capsys):
    call_command("makemigrations", "--dry-run")
    assert capsys.readouterr().out.strip() == "No changes detected"
