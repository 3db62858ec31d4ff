"""The one kind of failure that is shown without a traceback."""


class RuledoutError(Exception):
    """An expected failure. Its message names the file, the cause and the next step."""
