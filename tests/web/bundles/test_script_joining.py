import pytest
from tree_sitter import Parser

from app.web.bundles.assets import STATIC
from app.web.bundles.script_joining import join_modules
from app.web.bundles.script_parsing import _JAVASCRIPT, parse_module

# What b.js says, what a.js says, and what a.js has then found.
JOINED = [
    ("export const a = 1, b = 2;", 'import { a, b } from "./b.js"; found = [a, b];', [1, 2]),
    ("const x = 3; export { x, x as y };", "import {x,y as z,} from './b.js'\nfound = x + z", 6),
    ("export function* $é() { yield 4; }", 'found = [...$é()]; import { $é } from "./b.js";', [4]),
    ("export const a = `\nexport const b = 1;\n  // kept`;", 'import { a } from "./b.js"; found = a;', "\nexport const b = 1;\n  // kept"),
    ("/*\nexport const ghost = 1;\n*/ export class A {}", 'import { A /* why */ } from "./b.js"; found = A.name;', "A"),
    ("", 'found = 1\nimport "./b.js";\n[2].map(String)', 1),
    ("", "let n = 1; found = [n - -n, n + +n, 1 .toFixed(), n /* why */ / /2/.source, ' // ']", [2, 2, "1", 0.5, " // "]),
    ("", "function f() { return // why\n 1 }\nlet n = 1, m = 1\nn\n++m\nfound = [typeof f(), n, m] // end", ["undefined", 1, 2]),
    ("", "class A { a\n b = 1\n static c\n }\nfound = Object.keys(new A())", ["a", "b"]),
]  # fmt: skip


def test_joined_modules_mean_what_they_said(browser):
    page = browser.new_page()
    for library, main, expected in JOINED:
        joined = join_modules(["a.js"], {"a.js": main, "b.js": library}.get)
        assert joined, main
        assert page.evaluate(f"async () => {{ let found; {joined}; return found; }}") == expected, main
    page.close()


@pytest.mark.parametrize(
    "source",
    [
        "export const { a, b } = {};",
        "export default function a() {}",
        "const a = 1; export { a as default };",
        "let a = 1; export { a }; a++;",
        "export function a() {} [a] = [1];",
        "export function a() {} for (a of []);",
        'export { b } from "./b.js";',
        'export * from "./b.js";',
        'import b from "./b.js";',
        'import { absent } from "./b.js";',
        'import { b } from "b.js";',
        'import { b } from "./b.js" with { type: "json" };',
        "const here = `${import.meta.url}`;",
        "const $modules = 1;",
        "const broken = ;",
    ],
)
def test_what_would_change_its_meaning_is_left_to_the_browser(source):
    assert join_modules(["a.js"], {"a.js": source, "b.js": "export const b = 1;"}.get) is None


def test_real_scripts_keep_their_syntax_when_they_lose_their_layout():
    def statements(text):
        for each in Parser(_JAVASCRIPT).parse(text.encode()).root_node.named_children:
            each = each.child_by_field_name("declaration") or each
            if each.type not in ("import_statement", "export_statement", "comment", "empty_statement"):
                yield shape(each)

    def shape(node):
        parts = [shape(each) for each in node.children if each.type not in ("comment", ";")]
        return node.type, parts or node.text

    for name in ("page.js", "map.js", "captain/main.js", "captain/draw.js", "projector.js"):
        source = (STATIC / "js" / name).read_text("utf-8")
        assert list(statements(parse_module(source).code)) == list(statements(source)), name
