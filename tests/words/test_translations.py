import ast
import re

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po
from jinja2 import nodes

from app.resources import PACKAGE, modules_in
from app.web.render.templates import TEMPLATES, environment
from app.words.catalogue import LOCALES, translations
from app.words.refusals import MESSAGES


def marked_messages():
    methods = [("**.py", "python"), ("templates/**.html", "jinja2")]
    options = {"templates/**.html": {"silent": "false"}}
    return {message for _, _, message, _, _ in extract_from_dir(PACKAGE, methods, options, DEFAULT_KEYWORDS)}


def czech_entries():
    for path in sorted((LOCALES / "cs").glob("*.po")):
        with path.open("rb") as source:
            yield from (entry for entry in read_po(source) if entry.id)


def placeholders(text):
    return set(re.findall(r"%\(\w+\)[sd]|\{\w+\}", text))


def test_every_message_is_translated_and_no_translation_is_left_over():
    translated = {entry.id for entry in czech_entries() if entry.string and all(entry.string) and not entry.fuzzy}
    marked = marked_messages()
    assert marked - translated == set()
    assert translated - marked == set()


def test_a_message_has_one_translation():
    found = {}
    for entry in czech_entries():
        assert found.setdefault(entry.id, entry.string) == entry.string


def test_translations_keep_their_placeholders_and_have_three_plural_forms():
    for entry in czech_entries():
        source, forms = (entry.id[1], entry.string) if entry.pluralizable else (entry.id, [entry.string])
        assert len(forms) == (3 if entry.pluralizable else 1), entry.id
        assert [placeholders(form) for form in forms] == [placeholders(source)] * len(forms), entry.id


@pytest.mark.parametrize(
    ("count", "words"), [(0, "0 ulic"), (1, "1 ulice"), (4, "4 ulice"), (5, "5 ulic"), (22, "22 ulic")]
)
def test_czech_plurals(count, words):
    assert translations("cs").ngettext("%(num)d street", "%(num)d streets", count) % {"num": count} == words


@pytest.mark.parametrize("path", sorted(TEMPLATES.rglob("*.html")), ids=lambda path: str(path.relative_to(TEMPLATES)))
def test_no_template_has_words_outside_gettext(path):
    tree = environment("en").parse(path.read_text("utf-8"))
    literal = " ".join(node.data for node in tree.find_all(nodes.TemplateData))
    spoken = re.findall(r'\b(?:aria-label|title|placeholder|alt|hx-confirm)="([^"]*)"', literal)
    text = " ".join([re.sub(r"<[^>]*>|&\w+;|Street Capture", " ", literal), *spoken])
    assert re.findall(r"[^\W\d_]{2,}", text) == []


def test_every_refusal_has_a_message():
    raised = set()
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
                called, code = getattr(node.func, "id", getattr(node.func, "attr", "")), node.args[0].value
                if re.fullmatch(r"\w+Error|Fault|inside", called) and re.fullmatch("[a-z_]+", str(code)):
                    raised.add(code)
    assert "illegal_stand" in raised
    assert raised - set(MESSAGES) == set()


def test_no_two_parts_use_one_refusal_code():
    assert sum(len(part.MESSAGES) for part in modules_in("app.words.refusals")) == len(MESSAGES)
