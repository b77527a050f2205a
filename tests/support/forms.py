"""A page's markup, read as a browser would."""

from html.parser import HTMLParser


class Markup(HTMLParser):
    """`tags` has each element with its attributes; `forms` each form's address with what it would send as it stands."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.forms = [], []
        self._fields, self._open, self._takes_text = {}, None, False
        self.feed(html)

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        self.tags.append((tag, attributes))
        name, value = attributes.get("name"), attributes.get("value") or ""
        if tag == "form":
            self._fields = {}
            self.forms.append((attributes.get("hx-post") or attributes.get("action") or "", self._fields))
        elif tag == "option" and self._open and ("selected" in attributes or self._open[-1] is None):
            self._open[-1], self._takes_text = value, "value" not in attributes
        elif not name or "disabled" in attributes:
            return
        elif tag in ("select", "textarea"):
            self._open = self._fields.setdefault(name, [])
            self._open.append(None if tag == "select" else "")
            self._takes_text = tag == "textarea"
        elif tag == "button":
            self._fields.setdefault(name, [value])
        elif tag == "input" and (attributes.get("type") not in ("checkbox", "radio") or "checked" in attributes):
            self._fields.setdefault(name, []).append(value or ("Typed" if "required" in attributes else ""))

    def handle_data(self, text):
        if self._takes_text:
            self._open[-1] += text

    def handle_endtag(self, tag):
        self._takes_text = False
        if tag in ("select", "textarea") and self._open:
            self._open[-1] = self._open[-1] or ""
            self._open = None
        elif tag == "form":
            self._fields = {}
