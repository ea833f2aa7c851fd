"""Why an operator's action was not taken, for the command line and for the operator page."""

from balcao.errors import InputError


class RefusedError(InputError):
    def __init__(self, message: str, portuguese: str) -> None:
        super().__init__(message)
        self.portuguese = portuguese
