"""The failures that are expected, and so are shown without a traceback."""


class RuledoutError(Exception):
    """An expected failure. Its message names the file, the cause and the next step."""


class UnjudgedError(Exception):
    """A rule could not be held against something, which is not the same as finding nothing. Gives the cause."""
