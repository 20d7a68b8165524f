"""The exceptions. Each derives from `Error`, and from the built-in exception that fits it."""


class Error(Exception):
    """The base of all that stun2d raises. The message names the value and the remedy."""


class InvalidValueError(Error, ValueError):
    """A value is out of range, a definition is malformed, or a handle belongs to another world."""


class WrongTypeError(Error, TypeError):
    """An argument is of the wrong type."""


class StaleHandleError(Error, LookupError):
    """A handle names something that has been removed."""


class UnknownNameError(Error, LookupError):
    """Nothing in the world has this name from a scene."""


class SnapshotError(Error, ValueError):
    """A snapshot is damaged or too new."""


class SceneError(Error, ValueError):
    """A scene file or a level cannot be read, or its script cannot go on."""


class BusyError(Error, RuntimeError):
    """A world was used during its own step, by a hook or by another thread."""
