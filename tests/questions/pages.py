"""Pages as a browser would hold them: opened now, and sent perhaps much later."""

from django.urls import reverse
from lxml import html

from tests.factories import client_of


class Tab:
    """The form that has the given field, with all that the page put in it."""

    def __init__(self, member, route, *arguments, query="", field="as_of"):
        self.client, self.field, self.fields = client_of(member), field, {}
        self.open(reverse(f"questions:{route}", args=[member.course_id, *arguments]) + query)

    def open(self, address):
        self.action = address
        self.read(self.client.get(address, follow=True))

    def read(self, page):
        self.page, document = page, html.fromstring(page.text)
        self.errors = " ".join(document.xpath("//*[contains(@class, 'notice error')]//text()"))
        if forms := document.xpath(f"//form[.//*[@name='{self.field}']]"):
            self.fields = {}
            for name, value in forms[0].form_values():
                self.fields.setdefault(name, []).append(value.removeprefix("\n"))
            self.action = forms[0].get("action") or page.wsgi_request.get_full_path()

    def send(self, **changes):
        """Returns itself, showing the page that came back. None unticks a box."""
        fields = {name: value for name, value in (self.fields | changes).items() if value is not None}
        self.read(self.client.post(self.action, fields, follow=True))
        return self

    def undo(self):
        return self.send(undo=self.page.context["last"].pk)
