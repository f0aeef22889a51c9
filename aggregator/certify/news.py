"""Waiting for what a partner sends."""

import asyncio
from collections.abc import Callable


class News(asyncio.Event):
    """It is set whenever something has come."""

    async def until(self, condition: Callable[[], object], wait_s: float) -> bool:
        try:
            async with asyncio.timeout(wait_s):
                while not condition():
                    self.clear()
                    await self.wait()
        except TimeoutError:
            return False
        return True
