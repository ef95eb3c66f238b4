"""Steps that browser tests share."""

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
    results = Axe().run(page, options={"runOnly": tags, "resultTypes": ["violations"]})
    return results.generate_report() if results.violations_count else ""


def assert_accessible(page):
    found = violations(page)
    assert not found, f"{page.url}\n{found}"
