"""From the packaged IP to a running board. It needs nothing beyond Python's own library."""


class BoardError(Exception):
    """A step cannot go on. The message names the cause and the way out."""
