"""The public names of linalg32, with their parameters and docstrings, as the stubs give them."""

import ast
from dataclasses import dataclass, field
from functools import cache
from inspect import Parameter, Signature
from pathlib import Path

STUBS = Path(__file__).resolve().parents[1] / "stubs" / "linalg32-stubs"
MODULES = ["linalg32"] + [
    f"linalg32.{name}" for name in ("align", "cplx", "fit", "large", "numpy", "numpy.linalg", "pca")
]


@dataclass(eq=False)
class Name:
    """A function, class, property or constant. Other names for it share this object."""

    name: str
    text: str = ""
    signature: Signature | None = None  # a method's has no self
    members: dict[str, Name] = field(default_factory=dict)


def public(names: dict[str, Name]) -> dict[str, Name]:
    return {name: found for name, found in names.items() if not name.startswith("_")}


@cache
def names_in(module: str) -> dict[str, Name]:
    """What a stub defines or passes on, but for its submodules."""
    path = STUBS.joinpath(*module.split(".")[1:])
    package = module if path.is_dir() else module.rpartition(".")[0]
    path = path / "__init__.pyi" if path.is_dir() else path.with_suffix(".pyi")
    body = ast.parse(path.read_text(encoding="utf-8")).body
    names: dict[str, Name] = {}
    for node in body:
        if isinstance(node, ast.ImportFrom) and node.level:
            parent = package.rsplit(".", node.level - 1)[0]
            source = f"{parent}.{node.module}" if node.module else parent
            for alias in node.names:
                if alias.name == "*":
                    names |= public(names_in(source))
                elif alias.asname == alias.name and f"{source}.{alias.name}" not in MODULES:
                    names[alias.name] = names_in(source)[alias.name]
    return _define(body, names)


def _define(body: list[ast.stmt], names: dict[str, Name]) -> dict[str, Name]:
    for node, following in zip(body, [*body[1:], None], strict=True):
        match node:
            case ast.FunctionDef(name=name):
                # The first overload has every parameter. Editors look for the text in the last.
                found = names.setdefault(name, Name(name, signature=_signature(node)))
                found.text = _one_line(ast.get_docstring(node))
            case ast.ClassDef(name=name):
                members = _define(node.body, {})
                for base in map(ast.unparse, node.bases):
                    members |= names[base].members if base in names else {}
                signature = members["__init__"].signature if "__init__" in members else None
                names[name] = Name(name, _one_line(ast.get_docstring(node)), signature, members)
            case ast.AnnAssign(target=ast.Name(id=name)):
                has_text = isinstance(following, ast.Expr)
                text = ast.literal_eval(following.value) if has_text else None  # type: ignore[union-attr]
                names[name] = Name(name, _one_line(text))
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Name(id=other)):
                names[name] = names.get(other) or Name(name, f"The same as `{other}`.")
    return names


def _one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def _signature(node: ast.FunctionDef) -> Signature | None:
    if "property" in map(ast.unparse, node.decorator_list):
        return None
    args = node.args
    placed = [(arg, Parameter.POSITIONAL_ONLY) for arg in args.posonlyargs]
    either = [(arg, Parameter.POSITIONAL_OR_KEYWORD) for arg in args.args]
    rest = [(args.vararg, Parameter.VAR_POSITIONAL)] if args.vararg else []
    named = [(arg, Parameter.KEYWORD_ONLY) for arg in args.kwonlyargs]
    required = [None] * (len(placed + either) - len(args.defaults))
    defaults = [*required, *args.defaults, *[None] * len(rest), *args.kw_defaults]
    return Signature(
        [
            Parameter(arg.arg, kind, default=ast.literal_eval(value) if value else Parameter.empty)
            for (arg, kind), value in zip([*placed, *either, *rest, *named], defaults, strict=True)
            if arg.arg != "self"
        ]
    )
