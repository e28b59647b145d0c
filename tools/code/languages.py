"""All that differs between languages. docs/rewriter.md explains how to add one."""

import builtins
import keyword
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from tree_sitter import Language as Grammar
    from tree_sitter import Node


@dataclass(frozen=True, eq=False)
class Language:
    """Node types are given as words separated by spaces."""

    name: str
    suffixes: tuple[str, ...]
    entry: str = "language"
    """The function of the package `tree_sitter_<name>` that gives the grammar."""
    lists: dict[str, str] = field(default_factory=dict[str, str])
    """For each role, the nodes whose children are units in that role."""
    classes: str = ""
    functions: str = ""
    calls: str = ""
    chains: str = ""
    """Nodes that join operands, as `a && b` does."""
    declarators: str = ""
    """Nodes of which one declaration can hold several, as `int a, b` does."""
    declares: Literal["name: type", "type name", "name type", "key: value"] = "key: value"
    comments: tuple[str, ...] = ("#",)
    case: Literal["snake", "camel"] = "snake"
    constants: tuple[str, str, str] = ("true", "false", "null")
    types: dict[str, str] = field(default_factory=dict[str, str])
    """How each kind of value is declared. The first word is the usual one."""
    keyword: str = ""
    """How an argument is passed by name, where it can be."""
    defaults: bool = False
    """Whether a function's parameter can have a default."""
    empty_block: str = ""
    reserved: str = ""
    """Words that cannot be names."""
    ambient: str = ""
    """Names that a value or a type can use without an import."""

    @property
    def is_program(self) -> bool:
        return bool(self.functions)

    def parse(self, data: bytes) -> Node:
        from tree_sitter import Parser

        # A parser cannot be shared between threads, and a new one costs little.
        return Parser(_grammar(self.name, self.entry)).parse(data).root_node

    def role_in(self, node_type: str) -> str | None:
        return _roles(self).get(node_type)


@cache
def _roles(language: Language) -> dict[str, str]:
    return {node: role for role, nodes in language.lists.items() for node in nodes.split()}


@cache
def _grammar(name: str, entry: str) -> Grammar:
    import tree_sitter

    grammar = getattr(import_module(f"tree_sitter_{name}"), entry)()
    return tree_sitter.Language(grammar)


def _types(bool: str, int: str, long: str, float: str, str: str, list: str) -> dict[str, str]:
    return {"bool": bool, "int": int, "long": long, "float": float, "str": str, "list": list}


_RESERVED = "case catch class const default do else enum for if import return switch this throw try"
PYTHON = Language(
    "python",
    (".py", ".pyi"),
    lists={
        "statement": "module block",
        "decorator": "decorated_definition",
        "parameter": "parameters lambda_parameters",
        "argument": "argument_list",
        "entry": "dictionary",
        "element": "list tuple set expression_list pattern_list tuple_pattern",
        "import": "import_from_statement",
    },
    classes="class_definition",
    functions="function_definition",
    calls="call",
    chains="boolean_operator binary_operator",
    declares="name: type",
    constants=("True", "False", "None"),
    types=_types("bool", "int", "int", "float", "str", "list[{}]"),
    keyword="{name}={value}",
    defaults=True,
    empty_block="pass",
    reserved=" ".join(keyword.kwlist),
    ambient=" ".join(dir(builtins)),
)
JAVA = Language(
    "java",
    (".java",),
    lists={
        "statement": "program block constructor_body class_body interface_body switch_block"
        " enum_body_declarations annotation_type_body",
        "parameter": "formal_parameters",
        "argument": "argument_list annotation_argument_list",
        "element": "array_initializer element_value_array_initializer",
        "entry": "enum_body",
    },
    classes="class_declaration interface_declaration enum_declaration record_declaration",
    functions="method_declaration constructor_declaration",
    calls="method_invocation object_creation_expression explicit_constructor_invocation",
    chains="binary_expression",
    declarators="variable_declarator",
    declares="type name",
    reserved=_RESERVED + " abstract boolean char final int long new package private public static",
    ambient="Boolean Byte Character Double Float Integer Long Math Number Object Short String",
    comments=("//", "/*"),
    case="camel",
    types=_types(
        "boolean Boolean",
        "int Integer",
        "long Long",
        "double Double float Float",
        "String",
        "List<{}>",
    ),
)
KOTLIN = Language(
    "kotlin",
    (".kt", ".kts"),
    lists={
        "statement": "source_file block class_body lambda_literal when_expression",
        "parameter": "function_value_parameters class_parameters",
        "argument": "value_arguments",
        "entry": "enum_class_body",
    },
    classes="class_declaration object_declaration",
    functions="function_declaration secondary_constructor",
    calls="call_expression constructor_invocation constructor_delegation_call",
    chains="binary_expression",
    declares="name: type",
    comments=("//", "/*"),
    case="camel",
    types=_types("Boolean", "Int", "Long", "Double Float", "String", "List<{}>"),
    reserved="as class else for fun if in interface is null object package return val var when",
    ambient="Any Array Boolean Byte ByteArray Char Double Float Int List Long Map MutableList Pair"
    " Set Short String Unit",
    keyword="{name} = {value}",
    defaults=True,
)
JAVASCRIPT = Language(
    "javascript",
    (".js", ".jsx", ".mjs", ".cjs"),
    lists={
        "statement": "program statement_block class_body switch_body interface_body object_type",
        "parameter": "formal_parameters",
        "argument": "arguments",
        "entry": "object enum_body",
        "binding": "object_pattern",
        "element": "array array_pattern",
        "import": "named_imports export_clause",
    },
    classes="class_declaration class abstract_class_declaration interface_declaration"
    " type_alias_declaration enum_declaration",
    functions="function_declaration function_expression arrow_function method_definition"
    " generator_function_declaration method_signature function_signature",
    calls="call_expression new_expression",
    chains="binary_expression",
    declarators="variable_declarator",
    declares="name: type",
    comments=("//", "/*"),
    case="camel",
    types=_types("boolean", "number", "number", "number", "string", "{}[]"),
    reserved=_RESERVED + " delete export function in new typeof var void with",
    ambient="Array Boolean Buffer Date Error Function Infinity Map Math Number Object Partial"
    " Promise ReadonlyArray Record RegExp Set String URL Uint8Array process",
    defaults=True,
)
TYPESCRIPT = replace(
    JAVASCRIPT, name="typescript", suffixes=(".ts", ".mts", ".cts"), entry="language_typescript"
)
GO = Language(
    "go",
    (".go",),
    lists={
        "statement": "source_file statement_list const_declaration var_spec_list interface_type"
        " field_declaration_list expression_switch_statement import_spec_list",
        "parameter": "parameter_list",
        "argument": "argument_list",
        "entry": "literal_value",
    },
    classes="type_spec",
    functions="function_declaration method_declaration method_elem func_literal",
    calls="call_expression",
    chains="binary_expression",
    declarators="identifier field_identifier",
    declares="name type",
    comments=("//", "/*"),
    case="camel",
    constants=("true", "false", "nil"),
    reserved="case chan const default defer func go if import interface map package range"
    " return select struct type var",
    types=_types("bool", "int", "int64", "float64", "string", "[]{}"),
)
LANGUAGES = (
    PYTHON,
    JAVA,
    KOTLIN,
    JAVASCRIPT,
    TYPESCRIPT,
    replace(TYPESCRIPT, suffixes=(".tsx",), entry="language_tsx"),
    GO,
    Language(
        "yaml",
        (".yaml", ".yml"),
        lists={"setting": "block_mapping block_sequence", "entry": "flow_mapping"}
        | {"element": "flow_sequence"},
        types=_types("boolean", "integer", "integer", "number", "string", "array"),
    ),
    Language(
        "json",
        (".json",),
        lists={"entry": "object", "element": "array"},
        comments=("//", "/*"),
        case="camel",
        types=_types("boolean", "integer", "integer", "number", "string", "array"),
    ),
    Language(
        "toml",
        (".toml",),
        lists={"setting": "document table table_array_element", "entry": "inline_table"}
        | {"element": "array"},
    ),
    Language(
        "hcl",
        (".tf", ".tfvars", ".hcl"),
        lists={"setting": "body object", "element": "tuple", "argument": "function_arguments"},
        comments=("#", "//", "/*"),
        types=_types("bool", "number", "number", "number", "string", "list({})"),
    ),
    Language(
        "xml",
        (".xml", ".xsd"),
        entry="language_xml",
        lists={"setting": "content", "attribute": "STag EmptyElemTag"},
        comments=("<!--",),
        case="camel",
    ),
    Language(
        "sql",
        (".sql",),
        lists={"parameter": "column_definitions", "column": "list select_expression"},
        declares="name type",
        comments=("--", "/*"),
        constants=("TRUE", "FALSE", "NULL"),
        types=_types("BOOLEAN", "INTEGER", "BIGINT", "DOUBLE PRECISION", "TEXT", "TEXT"),
        defaults=True,
    ),
)
PROGRAM_ENDINGS = tuple(end for each in LANGUAGES if each.is_program for end in each.suffixes)
LINES = Language("lines", (), comments=("#", "//", ";", "--"))
"""Stands in for any file that has no grammar, or that a template keeps from parsing."""
PROSE = Language("prose", (".md", ".mdx", ".markdown", ".rst", ".adoc", ".asciidoc"), comments=())


def language_of(path: str) -> Language | None:
    """The language whose grammar reads the file."""
    return next((language for language in LANGUAGES if path.endswith(language.suffixes)), None)
