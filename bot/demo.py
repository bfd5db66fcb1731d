"""The real bot in a simulated Discord, played in the browser."""

import asyncio
import tempfile
import webbrowser
from pathlib import Path

from bot.simulator import simulate


async def serve(port: int | None, *, browser: bool) -> None:
    with tempfile.TemporaryDirectory(prefix="beankeeper-demo-") as directory:
        async with simulate(Path(directory)) as server:
            people = [server.member(name) for name in ("GM", "Ann", "Bob")]
            await people[0].slash(server.channel, "campaign start", name="Bean Tales")
            async with server.env.preview(server.channel, viewers=people, layout="channel", port=port) as preview:
                print(f"The demo is at {preview.url}", flush=True)
                if browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                await preview.wait_closed()
