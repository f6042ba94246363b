"""Failures that a user can act on. Each message is one line that names the cause."""


class TallymarkError(Exception):
    """The command line prints the message alone; the API sends it as `detail`, with this status."""

    status = 500


class InvalidError(TallymarkError):
    status = 422


class TooLargeError(TallymarkError):
    status = 413


class StalledError(TallymarkError):
    status = 408


class NotFoundError(TallymarkError):
    status = 404


class ConflictError(TallymarkError):
    status = 409


class UnauthenticatedError(TallymarkError):
    status = 401


class ForbiddenError(TallymarkError):
    status = 403


class UnavailableError(TallymarkError):
    status = 503
