"""Finds every mutant of a source file, and plants some of them, each behind a run-time switch."""

import hashlib
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import tree_sitter_cpp
import tree_sitter_python
from tree_sitter import Language, Node, Parser

# fmt: off
OPERATORS = {
    "<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==",
    "&&": "||", "||": "&&", "and": "or", "or": "and", "is": "is not", "in": "not in",
    "+": "-", "-": "+", "*": "/", "/": "*", "//": "*", "%": "/",
    "<<": ">>", ">>": "<<", "&": "|", "|": "&", "^": "|",
}
TRUTHS = {"true": "false", "false": "true", "True": "False", "False": "True"}
BINARY = {"binary_expression", "binary_operator", "boolean_operator", "comparison_operator"}
# What the compiler works out has no run time at which to switch.
COMPILE_TIME = {
    "alias_declaration", "array_declarator", "attribute_specifier", "bitfield_clause", "decltype",
    "decorator", "enum_specifier", "sizeof_expression", "static_assert_declaration",
    "template_argument_list", "template_parameter_list", "type",
}
# fmt: on
DOES_NOTHING = re.compile(r'\(void\)|r?"|\w+: [^=]*$|\.\.\.')  # and docstrings, and annotations
NEVER_SWAPPED = re.compile(r'\w+=|\*\*|\[[&=]?\]|".*%')  # keywords, lambdas and formats
CPP = Parser(Language(tree_sitter_cpp.language()))
PYTHON = Parser(Language(tree_sitter_python.language()))


@dataclass(frozen=True)
class Site:
    """One change to one span of a file. Where `wrong` is empty, a statement is dropped."""

    path: str
    line: int
    column: int
    start: int
    end: int
    right: str
    wrong: str


def one_line(node: Node, changes: dict[Node, str] | None = None) -> str:
    """The node's text with some of its children replaced, and no comment or line break."""
    text, position, parts = node.text or b"", 0, []
    if "string" in node.type or not node.children:
        return "" if node.type == "comment" else re.sub(r"\s*\n\s*", " ", text.decode())
    for child in node.children:
        parts += [" " if child.start_byte - node.start_byte > position else ""]
        parts += [changes[child] if changes and child in changes else one_line(child)]
        position = child.end_byte - node.start_byte
    return "".join(parts)


def is_constant(node: Node) -> bool:
    """Whether it names no variable: constants are kCamelCase or in capitals."""
    if node.type == "identifier":
        return re.match(r"k[A-Z]|[A-Z][A-Z_\d]+$", one_line(node)) is not None
    return node.type != "this" and all(map(is_constant, node.children))


def is_fixed_when_compiling(node: Node, field: str | None) -> bool:
    assert node.parent is not None
    if field == "condition":
        is_constexpr = any(child.type == "constexpr" for child in node.parent.children)
        return is_constexpr or node.parent.type.startswith("preproc")
    if field == "value" and node.parent.type == "case_statement":
        return True
    if node.type not in ("declaration", "field_declaration"):
        return node.type in COMPILE_TIME
    words = {one_line(child) for child in node.children if child.type == "type_qualifier"}
    value = (node.child_by_field_name("declarator") or node).child_by_field_name("value")
    return "constexpr" in words or ("const" in words and value is not None and is_constant(value))


def wrong_forms(node: Node, field: str | None, is_python: bool) -> Iterator[str]:
    assert node.parent is not None
    children = [child for child in node.children if child.type != "comment"]
    if node.type in BINARY and len(children) == 3 and children[1].type in OPERATORS:
        yield one_line(node, {children[1]: OPERATORS[children[1].type]})
    elif node.type in ("unary_expression", "not_operator") and children[0].type in ("!", "not"):
        yield f"{children[0].type} {one_line(node)}"
    elif node.type in ("number_literal", "integer", "float"):
        yield f"{one_line(node)} + 1"
    elif node.type in ("true", "false"):
        yield TRUTHS[one_line(node)]
    elif node.type == "expression_statement" and node.named_children:
        if not DOES_NOTHING.match(one_line(node)):
            yield ""
    elif node.type in ("call_expression", "call"):
        listed = children[-1]
        arguments = [child for child in listed.named_children if child.type != "comment"]
        for a, b in itertools.pairwise(arguments if listed.type == "argument_list" else []):
            first, second = one_line(a), one_line(b)
            if first != second and not any(map(NEVER_SWAPPED.match, (first, second))):
                yield one_line(node, {listed: one_line(listed, {a: second, b: first})})
    # C++ has a node for the parentheses around a condition.
    statement, place = (node.parent, "condition") if is_python else (node.parent.parent, "value")
    is_condition = field == place and (is_python or node.parent.type == "condition_clause")
    if is_condition and statement and statement.type == "if_statement" and "decl" not in node.type:
        yield "False" if is_python else "false"


def walk(node: Node, path: str) -> Iterator[Site]:
    for index, child in enumerate(node.children):
        field = node.field_name_for_child(index)
        if is_fixed_when_compiling(child, field):
            continue
        if not child.has_error and node.type != "ERROR":
            for wrong in wrong_forms(child, field, path.endswith(".py")):
                row, column = child.start_point
                yield Site(path, row + 1, column + 1, *child.byte_range, one_line(child), wrong)
        yield from walk(child, path)


def as_cpp(path: str, source: bytes) -> bytes:
    """The same bytes in the same places, with what a C++ grammar cannot read blanked out."""

    def blank(match: re.Match[bytes]) -> bytes:
        return re.sub(rb"[^\n]", b" ", match[0])

    if path.endswith(".calls"):  # only the bodies stay
        return re.sub(rb"(?ms)^[^ \n][^\n]*|^  \w[^{]*(?=\{)", blank, source)
    macros = rb"(,\s*)?\bASCREF_DETAIL_SITE\b|\b__(gm|ubuf|aicore)__|"
    macros += rb"\b(ASCREF_(API|DETAIL_INLINE|BEGIN_DECLS|END_DECLS)|HWY_INLINE)\b"
    return re.sub(macros, blank, source)


def find(path: str, source: bytes) -> dict[str, Site]:
    """Each mutant by its name, which lasts for as long as its line is not edited."""
    tree = PYTHON.parse(source) if path.endswith(".py") else CPP.parse(as_cpp(path, source))
    lines, seen, sites = source.split(b"\n"), Counter[str](), {}
    for site in walk(tree.root_node, path):
        key = f"{path} {lines[site.line - 1].strip().decode()} {site.right} {site.wrong}"
        seen[key] += 1
        sites[hashlib.sha1(f"{key} {seen[key]}".encode()).hexdigest()[:10]] = site
    return sites


def wrapping(site: Site, number: int) -> tuple[str, str]:
    """What goes before the span, and after it."""
    if site.path.endswith(".py"):
        on = f"__import__('switch').is_on({number})"
        return (f"(({site.wrong}) if {on} else (", "))") if site.wrong else (f"if not {on}: ", "")
    if not site.wrong:
        return f"{{ if (!MUTANT({number})) ", " }"
    if site.wrong == "false":
        return f"(!MUTANT({number}) && (", "))"
    return f"(MUTANT({number}) ? ({site.wrong}) : (", "))"


def plant(path: str, source: bytes, sites: dict[int, Site], switch: Path) -> bytes:
    """The source with these mutants in it, by their numbers. Every line keeps its number."""
    insertions = []
    for number, site in sites.items():
        before, after = wrapping(site, number)
        insertions += [(site.start, 1, -site.end, number, before)]
        insertions += [(site.end, 0, -site.start, -number, after)]
    for position, *_, text in sorted(insertions, reverse=True):
        source = source[:position] + text.encode() + source[position:]
    if path.endswith((".h", ".cpp")):
        return f'#include "{switch}"\n#line 1\n'.encode() + source
    return source
