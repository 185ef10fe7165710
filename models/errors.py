"""The one error that users are meant to see."""


class InputError(Exception):
    """Something that the user can put right. The message is one line that names the cause."""


class ArgumentError(InputError):
    """A mistake in the arguments, or in a file that they name, which no second try would mend. The exit status is 2."""
