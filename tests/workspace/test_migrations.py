from django.core.management import call_command


def test_the_migrations_are_up_to_date(db, capsys):
    call_command("makemigrations", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out
