"""The built wheel, away from the checkout, serving the demo."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path

from playwright.sync_api import expect

from tests.services import Server

CHECKOUT = Path(__file__).parents[2]
FIRST_SIGHT = {
    "Author": "of the attempts are simulated",
    "Expert": "How hard",
    "Researcher": "Mid-term test (simulated class)",
    "Coach": "Simulated learner",
    "Learner": "Take the test",
}


def test_the_wheel_serves_a_demo_for_every_role_from_its_own_folder(tmp_path, new_page):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=CHECKOUT, check=True
    )
    installed = tmp_path / "installed"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(installed)
    shipped = set(installed.rglob("*"))

    with Server(tmp_path, "--demo", PYTHONPATH=str(installed), PYTHONDONTWRITEBYTECODE="1") as server:
        assert all(Path(process.cwd()) == installed for process in server.family()[1:])
        for role, text in FIRST_SIGHT.items():
            page = new_page()
            page.goto(server.url)
            page.get_by_role("button", name=re.compile(f"^{role}")).click()
            expect(page.get_by_text(text).first).to_be_visible()
        assert page.evaluate("getComputedStyle(document.body).margin") == "0px"

    assert [path.name for path in (tmp_path / "data").iterdir()] == ["demo"]
    assert set(installed.rglob("*")) == shipped
