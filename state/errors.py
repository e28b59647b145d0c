"""The failures that reach a user. Each message is one clear sentence and holds no secret."""


class ParamwrightError(Exception):
    """The run cannot go on as it is."""


class BadInput(ParamwrightError):
    """The ticket, the settings or the arguments need correcting."""


class ServiceError(ParamwrightError):
    """A model server, a forge, Jira or git failed. The run can be resumed once it works again."""
