"""An agent on the real fasta2a, mounted as Agent Zero mounts it: under a token, and answering only in its history."""

import sys
import uuid

import anyio
import uvicorn
from fasta2a import FastA2A, Worker
from fasta2a.broker import InMemoryBroker
from fasta2a.storage import InMemoryStorage
from starlette.responses import PlainTextResponse

PORT, PREFIX = int(sys.argv[1]), f"/a2a/t-{sys.argv[2]}"


class Echo(Worker):
    async def run_task(self, params):
        prompt = params["message"]["parts"][0]["text"]
        await self.storage.update_task(params["id"], state="working")
        await anyio.sleep(0.1)
        if prompt == "fail":
            raise RuntimeError("as told")
        parts = [{"kind": "text", "text": f"You said: {prompt}"}]
        reply = {"role": "agent", "kind": "message", "message_id": str(uuid.uuid4()), "parts": parts}
        await self.storage.update_task(params["id"], state="completed", new_messages=[reply])

    async def cancel_task(self, params):
        await self.storage.update_task(params["id"], state="canceled")

    def build_message_history(self, history):
        return history

    def build_artifacts(self, result):
        return []


storage, broker = InMemoryStorage(), InMemoryBroker()
# Like Agent Zero's, its card gives the wrong address.
agent = FastA2A(storage=storage, broker=broker, url=f"http://localhost:{PORT}")


async def behind_token(scope, receive, send):
    if scope["path"].startswith(PREFIX):
        await agent({**scope, "path": scope["path"].removeprefix(PREFIX) or "/"}, receive, send)
    else:
        await PlainTextResponse(f"Unauthorized: {scope['path']}", 401)(scope, receive, send)


async def main():
    config = uvicorn.Config(behind_token, host="127.0.0.1", port=PORT, lifespan="off", log_level="warning")
    async with agent.task_manager, Echo(broker=broker, storage=storage).run():
        await uvicorn.Server(config).serve()


anyio.run(main)
