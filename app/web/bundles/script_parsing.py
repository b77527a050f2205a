"""A JavaScript module as tree-sitter reads it: its imports, its exports, and its code without comments or layout."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cachetools.func
import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

# Each as the name that other modules use, and the name inside this one.
NamePairs = list[tuple[str, str]]

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_VERBATIM = ("string", "template_string", "regex")
_DECLARE_ONE_NAME = ("function_declaration", "generator_function_declaration", "class_declaration")
_NEED_NO_SPACE, _CONTINUE_THE_LINE = b"{}()[],;:=", b"{([,;"


class CannotJoinError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Module:
    imports: list[tuple[str, NamePairs]]
    exports: NamePairs
    code: str


@cachetools.func.lru_cache(256)
def parse_module(text: str) -> Module:
    source = text.encode()
    program = Parser(_JAVASCRIPT).parse(source).root_node
    if program.has_error:
        raise CannotJoinError
    imports, exports, kept = [], [], []
    for statement in program.children:
        if statement.type == "import_statement":
            imports.append(_imported(statement))
        elif statement.type != "export_statement":
            kept.append(statement)
        elif declaration := statement.child_by_field_name("declaration"):
            _only(statement, "export", declaration.type, ";")
            exports += [(name, name) for name in _declared(declaration)]
            kept.append(declaration)
        else:
            (clause,) = _only(statement, "export", "export_clause", ";")
            exports += [(outer, inner) for inner, outer in _listed(clause)]
    # An importer gets a copy, which would not follow a change. Shadowing is not told apart, to be safe.
    if {inner for _, inner in exports} & {name for statement in kept for name in _assigned(statement)}:
        raise CannotJoinError
    code = "".join(_compact(source, statement) for statement in kept if statement.type != "comment")
    # `import(...)` and `import.meta` would look from the joined file's address.
    if any(node.type == "import" for statement in kept for node in _below(statement)):
        raise CannotJoinError
    return Module(imports, exports, code)


def _imported(statement: Node) -> tuple[str, NamePairs]:
    *clauses, address = _only(statement, "import", "import_clause", "from", "string", ";")
    lists = [each for clause in clauses for each in _only(clause, "named_imports")]
    return _text(address)[1:-1], [pair for each in lists for pair in _listed(each)]


def _listed(braces: Node) -> Iterator[tuple[str, str]]:
    """`a` and `b` of each `a as b`."""
    for specifier in _only(braces, "{", "import_specifier", "export_specifier", ",", "}"):
        names = _only(specifier, "identifier", "as")
        yield _text(names[0]), _text(names[-1])


def _declared(declaration: Node) -> list[str]:
    is_single = declaration.type in _DECLARE_ONE_NAME
    holders = [declaration] if is_single else _only(declaration, "const", "variable_declarator", ",", ";")
    names = [holder.child_by_field_name("name") for holder in holders]
    if not all(name and name.type == "identifier" for name in names):
        raise CannotJoinError
    return [_text(name) for name in names if name]


def _assigned(statement: Node) -> Iterator[str]:
    for node in _below(statement):
        if node.type in ("assignment_expression", "augmented_assignment_expression", "update_expression") or (
            node.type == "for_in_statement" and not node.child_by_field_name("kind")
        ):
            target = node.child_by_field_name("left") or node.child_by_field_name("argument")
            if target and target.type not in ("member_expression", "subscript_expression"):
                yield from map(_text, _below(target))


def _only(node: Node, *kinds: str) -> list[Node]:
    """Its named parts, if every part is of a kind that is known."""
    parts = [part for part in node.children if part.type != "comment"]
    if any(part.type not in kinds for part in parts):
        raise CannotJoinError
    return [part for part in parts if part.is_named]


def _compact(source: bytes, statement: Node) -> str:
    """Ends in a semicolon, since the next statement may no longer be the one that followed it."""
    code, end = bytearray(), statement.start_byte
    for token in _tokens(statement):
        gap, end = source[end : token.start_byte], token.end_byte
        if b"\n" in gap and code[-1] not in _CONTINUE_THE_LINE:
            code += b"\n"
        elif gap and code[-1] not in _NEED_NO_SPACE and source[token.start_byte] not in _NEED_NO_SPACE:
            code += b" "
        code += source[token.start_byte : end]
    return code.decode().removesuffix(";") + ";"


def _tokens(node: Node) -> Iterable[Node]:
    if node.type in _VERBATIM or not node.children:
        return () if node.type == "comment" else (node,)
    return [token for child in node.children for token in _tokens(child)]


def _below(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        yield from _below(child)


def _text(node: Node) -> str:
    return (node.text or b"").decode()
