"""The one exception whose message is meant for people."""


class InktraceError(Exception):
    """A fault with a stable `code` for programs and a `message` that names its cause."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message

    def to_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}
