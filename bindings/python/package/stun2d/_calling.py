"""How worlds and handles make the engine's calls, as methods and as properties."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, get_args, overload

from . import _checks
from ._decoding import Decoder, decode, decoder
from ._native import World as NativeWorld

if TYPE_CHECKING:
    from ._vectors import Box

T = TypeVar("T")
Given = TypeVar("Given")


class Callee:
    """Something that calls are made on. A call is named as in the facade's table, such as `body.apply_force`."""

    __slots__ = ()

    @property
    def _owner(self) -> WorldCore:
        """The world that the handles in arguments and in results belong to."""
        raise NotImplementedError

    def _call(self, name: str, *arguments: object) -> Any:
        raise NotImplementedError

    def _one(self, kind: type[T], name: str, *arguments: object) -> T:
        return decode(kind, self._call(name, *arguments), self._owner)

    def _optional(self, kind: type[T], name: str, *arguments: object) -> T | None:
        reply = self._call(name, *arguments)
        return None if reply is None else decode(kind, reply, self._owner)

    def _list(self, kind: type[T], name: str, *arguments: object) -> list[T]:
        return [decode(kind, item, self._owner) for item in self._call(name, *arguments)]


class WorldCore(Callee):
    """What all the parts of `World` share."""

    __slots__ = ("__weakref__", "_native")
    _native: NativeWorld

    @classmethod
    def _around(cls, native: NativeWorld) -> Self:
        world = cls.__new__(cls)
        world._native = native
        return world

    @property
    def _owner(self) -> WorldCore:
        return self

    def _call(self, name: str, *arguments: object) -> Any:
        return self._native.call(self, name, 0, arguments)


class Getter(Generic[T]):
    """A property that one call reads. JSON in the reply is decoded as a `T`.

    Where `T` is a handle whose class is not defined yet, it is given as an annotation, since handles need no decoding.
    """

    def __init__(self, getter: str, doc: str) -> None:
        self._getter = getter
        self.__doc__ = doc

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = f"{owner.__name__}.{name}"

    @cached_property
    def _decoder(self) -> Decoder:
        kinds = get_args(getattr(self, "__orig_class__", None))
        return decoder(kinds[0] if kinds else object)

    @overload
    def __get__(self, callee: None, owner: type, /) -> Self: ...
    @overload
    def __get__(self, callee: Callee, owner: type, /) -> T: ...
    def __get__(self, callee: Callee | None, owner: type, /) -> Any:
        if callee is None:
            return self
        reply = callee._call(self._getter)
        return self._decoder(reply, callee._owner) if type(reply) in (dict, list) else reply

    if not TYPE_CHECKING:  # To a type checker, a property is read-only if it has no such method.

        def __set__(self, callee, value, /):
            raise AttributeError(f"{self._name} is read-only")


class LooseProperty(Getter[T], Generic[T, Given]):
    """A property that one call reads as a `T`, and that another sets from a `Given`."""

    def __init__(self, getter: str, setter: str, doc: str) -> None:
        super().__init__(getter, doc)
        self._setter = setter

    def __set__(self, callee: Callee, value: Given, /) -> None:
        callee._call(self._setter, value)


class Property(LooseProperty[T, T]):
    """A property that is read and set as one type."""


def box_keys(name: str, box: Box) -> dict[str, object]:
    """A box as the engine takes it."""
    try:
        least, greatest = box
    except (TypeError, ValueError):
        raise _checks.wrong_type(name, box, "two corners, such as ((0, 0), (4, 3))") from None
    return {"min": least, "max": greatest}
