"""Steps that browser tests share."""

from axe_playwright_python.base import AxeResults
from axe_playwright_python.sync_playwright import Axe

PASSWORD = "correct horse battery"


def sign_up(page, link, name, username):
    page.goto(link)
    page.get_by_label("Full name").fill(name)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Create my account").click()


def violations(page):
    """What axe finds against WCAG 2.2 AA, in words."""
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    page.evaluate(Axe().axe_script)
    # Only the violations come back: Playwright is slow to hand over every rule that passed.
    found = page.evaluate(
        "async options => (await axe.run(options)).violations", {"runOnly": tags, "resultTypes": ["violations"]}
    )
    return AxeResults({"violations": found}).generate_report() if found else ""


def assert_accessible(page):
    found = violations(page)
    assert not found, f"{page.url}\n{found}"
