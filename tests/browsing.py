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


def assert_accessible(page):
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    results = Axe().run(page, options={"runOnly": tags, "resultTypes": ["violations"]})
    assert not results.violations_count, f"{page.url}\n{results.generate_report()}"
