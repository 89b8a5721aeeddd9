"""How every firmware declares its calls: a plain function for each, filed by a decorator.

A machine's own `calls.py` extends `Call` with what its convention needs, such as registers or a
stack layout. The function stays as it is, so that other calls can use it directly.
"""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

Function: TypeAlias = Callable[..., Any]
F = TypeVar("F", bound=Function)


def parameters_of(function: Function) -> dict[str, Any]:
    """Their annotations by name, without the first, which is the firmware itself."""
    return dict([item for item in function.__annotations__.items() if item[0] != "return"][1:])


@dataclass
class Call:
    function: Function

    @property
    def name(self) -> str:
        return self.function.__name__

    @functools.cached_property
    def parameters(self) -> dict[str, Any]:
        return parameters_of(self.function)


K = TypeVar("K")
C = TypeVar("C", bound=Call)


class Calls(dict[K, C]):
    """By the number or name with which the guest asks for each."""

    def declare(self, keys: Iterable[K], describe: Callable[[Function], C]) -> Callable[[F], F]:
        def decorate(function: F) -> F:
            call = describe(function)
            for key in keys:
                if self.setdefault(key, call) is not call:
                    raise TypeError(f"{call.name} and {self[key].name} are one call")
            return function

        return decorate
