"""A page's markup, read as a browser would."""

from html.parser import HTMLParser


class Markup(HTMLParser):
    """`tags` has each element with its attributes; `forms` each form's address with what it would send as it stands."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.forms = [], []
        self._fields, self._open = {}, None
        self.feed(html)

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        self.tags.append((tag, attributes))
        name, value = attributes.get("name"), attributes.get("value") or ""
        if tag == "form":
            self._fields = {}
            self.forms.append((attributes.get("hx-post") or attributes.get("action") or "", self._fields))
        elif tag == "option" and self._open and ("selected" in attributes or self._open[-1] is None):
            self._open[-1] = value
        elif not name or "disabled" in attributes:
            return
        elif tag in ("select", "textarea"):
            self._open = self._fields.setdefault(name, [])
            self._open.append(None if tag == "select" else "")
        elif tag == "button":
            self._fields.setdefault(name, [value])
        elif tag == "input" and (attributes.get("type") not in ("checkbox", "radio") or "checked" in attributes):
            self._fields.setdefault(name, []).append(value or ("Typed" if "required" in attributes else ""))

    def handle_data(self, text):
        if self._open and self.lasttag == "textarea":
            self._open[-1] += text

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None
        elif tag == "form":
            self._fields = {}
