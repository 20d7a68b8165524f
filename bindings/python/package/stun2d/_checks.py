"""Checks the few arguments that the engine does not see."""

import reprlib
from collections.abc import Iterable
from numbers import Integral, Real
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InvalidValueError, WrongTypeError

T = TypeVar("T")


def wrong_type(name: str, value: object, wanted: str) -> WrongTypeError:
    """The error for a value that is not of the wanted type."""
    return WrongTypeError(f"{name} is {reprlib.repr(value)}; give {wanted}")


def instance(name: str, value: object, kind: type[T]) -> T:
    """The value, which must be of one of the package's classes."""
    if not isinstance(value, kind):
        raise wrong_type(name, value, f"a {_public_name(kind)}")
    return value


def instances(name: str, values: Iterable[object], kind: type[T]) -> list[T]:
    """The values, which must all be of one of the package's classes."""
    if not isinstance(values, Iterable):
        raise wrong_type(name, values, f"a list of {_public_name(kind)}")
    return [instance(f"{name}[{index}]", value, kind) for index, value in enumerate(values)]


def whole(name: str, value: object, least: int = 0) -> int:
    """A whole number that fits in 64 bits."""
    if not isinstance(value, int | Integral):
        raise wrong_type(name, value, "a whole number")
    if not least <= int(value) < 1 << 64:
        raise InvalidValueError(f"{name} is {value}; give a whole number from {least} to 2**64 - 1")
    return int(value)


def share(name: str, value: object) -> float:
    """A number from 0 to 1."""
    if not isinstance(value, Real):
        raise wrong_type(name, value, "a number")
    if not 0 <= float(value) <= 1:
        raise InvalidValueError(f"{name} is {value}; give a number from 0 to 1")
    return float(value)


def floats(name: str, value: ArrayLike) -> NDArray[np.float32]:
    """An array of the engine's floats. A number that is too large becomes infinite, and the engine refuses it."""
    try:
        with np.errstate(over="ignore"):
            return np.asarray(value).astype(np.float32, casting="same_kind", copy=False)
    except (TypeError, ValueError):
        raise wrong_type(name, value, "an array of numbers") from None


def _public_name(kind: type) -> str:
    """The parts of `World` cannot import it, so they check for its base, `WorldCore`."""
    return f"stun2d.{kind.__name__.removesuffix('Core')}"
