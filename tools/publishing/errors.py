"""The end of a run that publishing cannot help."""

from ...state import ParamwrightError


class Refusal(ParamwrightError):
    """Trying again would not help, so the run fails with this message."""
