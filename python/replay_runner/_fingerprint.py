"""A digest of a function, which changes with its code and with the values that it uses.

It is the same in every process, which a pickle is not: a pickle has line numbers, the order of sets
and the addresses of tensors. Installed libraries count only by their names.
"""

import contextlib
import functools
import hashlib
import os
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

# What lies deeper is left out, to stay within Python's limit on recursion.
MAX_DEPTH = 150
PICKLE_PROTOCOL = 4
PLAIN_TYPES = (type(None), bool, int, float, complex, str)
METHOD_TYPES = (FunctionType, staticmethod, classmethod, property)


def fingerprint(function: object) -> str:
    return _Digests().of(function, 0).hex()


class _Digests:
    def __init__(self) -> None:
        # By id. The value is kept, so that no other can get its id.
        self._known: dict[int, tuple[object, bytes]] = {}

    def of(self, value: object, depth: int) -> bytes:
        if type(value) in PLAIN_TYPES:
            text = hex(value) if type(value) is int else repr(value)
            return f"{len(text)}:{text}".encode()
        if isinstance(value, bytes | bytearray):
            return hashlib.sha256(value).digest()
        if id(value) in self._known:
            return self._known[id(value)][1]
        if depth > MAX_DEPTH:
            return b"deep"
        self._known[id(value)] = (value, b"cycle")
        parts = [self.of(part, depth + 1) for part in _parts_of(value)]
        if isinstance(value, set | frozenset):
            parts.sort()
        digest = hashlib.sha256(b"".join([type(value).__name__.encode(), *parts])).digest()
        self._known[id(value)] = (value, digest)
        return digest


def _parts_of(value: Any) -> Iterable[object]:
    if type(value) in (tuple, list) or isinstance(value, set | frozenset):
        return list(value)
    if type(value) is dict:
        return [part for item in value.items() for part in item]
    if isinstance(value, ModuleType):
        return [value.__name__]
    if isinstance(value, type):
        return _parts_of_class(value)
    if isinstance(value, FunctionType):
        return _parts_of_function(value)
    if isinstance(value, CodeType):
        return [value.co_code, value.co_consts, value.co_names]
    if isinstance(value, property):
        return [value.fget]
    if isinstance(value, functools.cached_property):
        return [value.func]
    if isinstance(value, staticmethod | classmethod) or hasattr(type(value), "cache_info"):
        return [getattr(value, "__wrapped__", None)]
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(value, torch.Tensor):
        return _parts_of_tensor(value, torch)
    return _parts_of_object(value)


def _parts_of_function(function: FunctionType) -> list[object]:
    code = function.__code__
    names = sorted(set(_names_in(code)))
    used = []
    for cell in function.__closure__ or ():
        with contextlib.suppress(ValueError):  # An empty cell has no contents.
            used.append(cell.cell_contents)
    if not _is_library(code.co_filename):
        used += _named_in(function.__globals__, names)
    # `helpers.score` is found as the name `score` in the user's own module `helpers`.
    modules: list[ModuleType] = []
    for value in used:
        if isinstance(value, ModuleType) and _is_own(value) and value not in modules:
            modules.append(value)
            used += _named_in(vars(value), names)
    return [code, function.__defaults__, function.__kwdefaults__, vars(function), *used]


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _named_in(namespace: dict[str, Any], names: list[str]) -> list[object]:
    return [namespace[name] for name in names if name in namespace and not name.startswith("__")]


def _parts_of_class(kind: type) -> list[object]:
    module = sys.modules.get(kind.__module__)
    if module is not None and not _is_own(module):
        return [kind.__name__]
    parts: list[object] = [kind.__name__, kind.__bases__]
    for name, member in sorted(vars(kind).items()):
        # Python keeps its own notes on a class under such names.
        is_note = name.startswith("_") and name.endswith(("_", "_abc_impl"))
        if isinstance(member, METHOD_TYPES) or not is_note:
            parts += [name, member]
    return parts


def _parts_of_tensor(tensor: Any, torch: Any) -> list[object]:
    numbers = tensor.dequantize() if tensor.is_quantized else tensor
    flat = numbers.detach().cpu().to_dense().contiguous().reshape(-1)
    return [str(tensor.dtype), tuple(tensor.shape), flat.view(torch.uint8).numpy().tobytes()]


def _parts_of_object(value: object) -> list[object]:
    """What a pickle would hold of it. Something like a lock or a file counts only by its class."""
    try:
        reduced = value.__reduce_ex__(PICKLE_PROTOCOL)
        if isinstance(reduced, str):
            return [reduced]
        return [list(part) if isinstance(part, Iterator) else part for part in reduced]
    except Exception:  # noqa: BLE001  (a class may refuse with any exception)
        return [type(value)]


def _is_own(module: ModuleType) -> bool:
    if module.__name__ == "__main__":
        return True
    file = vars(module).get("__file__")
    return file is not None and not _is_library(file)


def _is_library(file: str) -> bool:
    return file.startswith(_library_folders())


@functools.cache
def _library_folders() -> tuple[str, ...]:
    installed = [*site.getsitepackages(), site.getusersitepackages()]
    return ("<frozen", sysconfig.get_path("stdlib"), os.path.dirname(__file__), *installed)
