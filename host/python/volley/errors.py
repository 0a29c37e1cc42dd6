"""The exception for faulty input."""


class InputError(ValueError):
    """A scenario, command, save or option is wrong. The message names the place and the cause."""
