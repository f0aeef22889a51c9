"""Why a stream is refused or ended."""

from enum import IntEnum

NO_DATABASE = "the database cannot be reached"
REDIS_IS_AWAY = "the stream's Redis cannot be reached"


class CloseCode(IntEnum):
    NORMAL = 1000
    MALFORMED = 1007
    POLICY = 1008
    TOO_LARGE = 1009
    TRY_LATER = 1013
    DISPLACED = 4001
    FORBIDDEN = 4003


class StreamClosed(Exception):
    """A WebSocket gets the close code and the reason. Server-Sent Events get `code`, if there is one."""

    def __init__(self, close_code: CloseCode, reason: str = "", code: str | None = None) -> None:
        super().__init__(reason)
        self.close_code, self.reason, self.code = close_code, reason, code


def unavailable(reason: str) -> StreamClosed:
    return StreamClosed(CloseCode.TRY_LATER, f"{reason}; connect again")
