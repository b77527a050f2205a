from types import SimpleNamespace

from app.web.render.templates import environment
from app.words.names import Names

IN_ORDER = ["5. května", "28. října", "Cihlářská", "Čechova", "Husova", "Chelčického", "u Lávky", "Úzká", "Žižkova"]


def test_the_desk_lists_streets_as_the_printouts_do():
    names = Names("en", "UTC", {}, {name.upper(): name for name in sorted(IN_ORDER)})
    assert [name for _, name in names.streets_in_order()] == IN_ORDER


def test_templates_sort_names_and_named_things_in_that_order():
    template = environment("cs").from_string(
        "{{ names | alphabetical | join }} {{ things | alphabetical | join('', 'name') }}"
    )
    things = [SimpleNamespace(name=name) for name in sorted(IN_ORDER)]
    assert template.render(names=sorted(IN_ORDER), things=things) == " ".join(["".join(IN_ORDER)] * 2)
