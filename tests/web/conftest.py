import io
from html.parser import HTMLParser

import pytest

from tourney.web.app import create_app


class Inputs(HTMLParser):
    """What a browser would send for a page's text fields and lists, as they were loaded."""

    def __init__(self, html):
        super().__init__()
        self.values = {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        it = dict(attributes)
        is_unticked = it.get("type") in ("checkbox", "radio") and "checked" not in it
        if tag == "input" and "name" in it and not is_unticked:
            self.values[it["name"]] = it.get("value") or ""
        elif tag == "select":
            self._list = it["name"]
        elif tag == "option" and ("selected" in it or self._list not in self.values):
            self.values[self._list] = it["value"]


class Visitor:
    def __init__(self, tourney):
        self.app = create_app(tourney.desk)
        self.client = self.app.test_client()

    def get(self, path, status=200, **options):
        response = self.client.get(path, **options)
        assert response.status_code == status, response.text
        return response

    def form(self, path, prefix=""):
        return self.form_in(self.get(path), prefix)

    def form_in(self, response, prefix=""):
        return {k: v for k, v in Inputs(response.text).values.items() if k.startswith(prefix)}

    def post(self, path, data, status=200):
        response = self.client.post(path, data=data, follow_redirects=True)
        assert response.status_code == status, response.text
        return response

    def send(self, path, prefix="", status=200, **typed):
        """Load the page, type in one of its forms, and send that."""
        named = {prefix + name: value for name, value in typed.items()}
        return self.post(path, self.form(path, prefix) | named, status)

    def preview(self, path, content, name="list.csv", **typed):
        """The address of the preview."""
        return self.send(path, file=(io.BytesIO(content), name), **typed).request.path


@pytest.fixture
def visit():
    def visitor(tourney, lang="en"):
        found = Visitor(tourney)
        found.send("/settings", language=lang)
        return found

    return visitor
