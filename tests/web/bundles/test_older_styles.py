import pytest

from app.web.bundles.older_styles import with_twins


@pytest.mark.parametrize(
    ("css", "twin"),
    [
        (".a{height:calc(100dvh - 1em)}", "@supports not (height:1dvh){.a{height:calc(100vh - 1em)}}"),
        (".a{width:40cqmin}", "@supports not (height:1cqh){.a{width:30vmin}}"),
        (
            "/* a, b */ .a, :is(b, i) .c.d:not(:has(+ [e])) p{top:0}",
            "@supports not selector(:has(*)){.a,:where([data-marked]) :is(b, i) "
            '.c.d:not(:is(:where([data-has~=".c,%2B%20%5Be%5D"]),:not(*):is([e]))) p{top:0}}',
        ),
        (
            ":root:has(b){top:0}",
            "@supports not selector(:has(*)){:root:where([data-marked])"
            ':is(:where([data-has~="%3Aroot,b"]),:not(*):is(b)){top:0}}',
        ),
    ],
)
def test_a_rule_stays_and_its_twin_follows_it(css, twin):
    assert with_twins(css) == f"{css}\n{twin}"
    assert with_twins(f"@media print{{{css}}}") == f"@media print{{{css}\n{twin}}}"


def test_other_rules_and_keyframes_get_no_twin():
    css = ".a{height:1vh} @keyframes b{from{top:1cqh} 50%{top:1dvh}}"
    assert with_twins(css) == css
