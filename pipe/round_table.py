"""
title: Round Table
description: Put one question to several models, and see where they agree and where they do not.
version: 0.1.0
license: MIT
required_open_webui_version: 0.9.0
"""

# This function only carries words. The Round Table sidecar reads them, runs the round and writes the reply.

import asyncio
import base64
import contextlib
import json
import uuid
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from pathlib import Path
from typing import Any

import aiohttp
from open_webui.models.files import Files
from open_webui.storage.provider import Storage
from pydantic import BaseModel, Field

Json = dict[str, Any]
Emitter = Callable[[Json], Awaitable[None]]

WIRE_VERSION = 1
QUICK = aiohttp.ClientTimeout(total=5)
# A round may take hours, but the sidecar sends a sign of life every few seconds.
PATIENT = aiohttp.ClientTimeout(sock_connect=5, sock_read=60)
RECONNECT_PAUSES_SECONDS = (0.5, 1, 2, 4, 8, 15, 30)
FOLLOW_UPS_KEPT = 500
# In base64, and beside their text, the files of one message must fit the sidecar's limit on a request.
ORIGINALS_BYTES = 40 * 1024 * 1024
SEARCH_SECONDS = 60
# Open WebUI may be the next to end, and then this stays as the reply.
CUT_OFF = "Round Table has stopped, and no finished answer is lost. When it runs again, say `go` to go on."


class RefusedError(Exception):
    """The sidecar said no. The message is fit to show."""


class Pipe:
    class Valves(BaseModel):
        sidecar_url: str = Field("http://127.0.0.1:8787", description="Where Open WebUI reaches the sidecar.")
        token: str = Field(
            "",
            description="The sidecar's token. The command `roundtable token` prints it.",
            json_schema_extra={"input": {"type": "password"}},
        )

    class UserValves(BaseModel):
        skip_confirmation: bool = Field(False, description="Send each question at once, without waiting for go.")

    def __init__(self) -> None:
        self.valves = self.Valves()
        self._models: list[Json] = [{"id": "round-table", "name": "Round Table"}]
        self._follow_ups: dict[str, list[str]] = {}

    async def pipes(self) -> list[Json]:
        """While the sidecar is down the last known tables stay in the picker, so that a chat can say why."""
        with contextlib.suppress(aiohttp.ClientError, TimeoutError, RefusedError, ValueError, KeyError):
            async with self._request("GET", "models", None, QUICK) as response:
                models = (await response.json())["models"]
                self._models = [{"id": each["id"], "name": each["name"]} for each in models] or self._models
        return self._models

    async def pipe(
        self,
        body: Json,
        __user__: Json,
        __metadata__: Json | None = None,
        __task__: str | None = None,
        __event_emitter__: Emitter | None = None,
        __request__: Any = None,
    ) -> str:
        """The reply is returned whole, never streamed: until then the live view shows, and no text is protocol."""
        metadata = __metadata__ or {}
        if __task__:
            return self._answer_task(str(__task__), metadata.get("user_message") or {})
        return await self._reply(body, __user__, metadata, __event_emitter__, __request__)

    def _answer_task(self, task: str, typed: Json) -> str:
        """A task's prompt can hold the user's memories, so it is never read and never leaves this process."""
        match task:
            case "title_generation":
                return json.dumps({"title": " ".join(str(typed.get("content") or "Round Table").split())[:60]})
            case "follow_up_generation":
                return json.dumps({"follow_ups": self._follow_ups.pop(typed.get("id", ""), [])})
            case "tags_generation":
                return json.dumps({"tags": ["Round Table"]})
            case "query_generation":
                return json.dumps({"queries": []})
            case _:
                return "{}"

    async def _reply(self, body: Json, user: Json, metadata: Json, emitter: Emitter | None, request: Any) -> str:
        async def emit(kind: str, data: Json) -> None:
            if emitter:
                await emitter({"type": kind, "data": data})

        turn: Json = {}
        try:
            turn = await read_turn(body, user, metadata)
            reply = await self._follow_to_the_end(turn, emit)
            if reply["type"] == "search":
                await emit("status", {"description": "Searching the web", "done": False})
                turn["found"] = await search(request, user["id"], reply["query"])
                reply = await self._follow_to_the_end(turn, emit)
        except asyncio.CancelledError:
            if turn:
                await self._stop(turn, emit)
            raise
        except RefusedError as refusal:
            await emit("status", {"description": "Round Table could not go on", "done": True})
            return str(refusal)
        self._follow_ups[turn["message"]] = reply["follow_ups"]
        if len(self._follow_ups) > FOLLOW_UPS_KEPT:
            del self._follow_ups[next(iter(self._follow_ups))]
        for source in reply.get("sources", []):
            await emit("source", source)
        await emit("status", {"description": reply["status"], "done": True})
        return str(reply["text"])

    async def _follow_to_the_end(self, turn: Json, emit: Callable[[str, Json], Awaitable[None]]) -> Json:
        """The sidecar knows a turn by its message's id, so posting it again rejoins it and repeats nothing."""
        reached = False
        for pause in RECONNECT_PAUSES_SECONDS:
            with contextlib.suppress(aiohttp.ClientError, TimeoutError):
                async with self._request("POST", "turns", turn, PATIENT) as response:
                    reached = True
                    async for event in read_events(response):
                        if event["type"] in ("reply", "search"):
                            return event
                        if event["type"] == "status":
                            await emit("status", {"description": event["text"], "done": False})
                        elif event["type"] == "view":
                            await emit("replace", {"content": event["text"]})
            if not reached and pause > 1:
                break
            if reached:
                await emit("replace", {"content": CUT_OFF})
            await emit("status", {"description": "Waiting for Round Table", "done": reached})
            await asyncio.sleep(pause)
        raise RefusedError(
            f"The Round Table sidecar does not answer at `{self.valves.sidecar_url}`. Start it with `roundtable up` "
            "or `roundtable serve`, then press Regenerate under this reply. Nothing is lost or sent twice."
        )

    async def _stop(self, turn: Json, emit: Callable[[str, Json], Awaitable[None]]) -> None:
        status = "Stop did not reach the sidecar, so the round may still be running. Send stop to try again."
        with contextlib.suppress(aiohttp.ClientError, TimeoutError, RefusedError):
            async with self._request("POST", "stop", {**turn, "text": "", "files": []}, QUICK) as response:
                stopped = await response.json()
                status = stopped["status"]
                await emit("replace", {"content": stopped["text"]})
        await emit("status", {"description": status, "done": True})

    @contextlib.asynccontextmanager
    async def _request(
        self, method: str, route: str, body: Json | None, deadlines: aiohttp.ClientTimeout
    ) -> AsyncGenerator[aiohttp.ClientResponse, None]:
        url = f"{self.valves.sidecar_url.strip().rstrip('/')}/api/chat/{route}"
        headers = {"Authorization": f"Bearer {self.valves.token.strip()}"}
        async with (
            aiohttp.ClientSession(timeout=deadlines, headers=headers) as session,
            session.request(method, url, json=body, allow_redirects=False) as response,
        ):
            if response.status != 200:
                raise RefusedError(await read_refusal(response))
            yield response


async def read_turn(body: Json, user: Json, metadata: Json) -> Json:
    """Only the typed words and this message's own files. Open WebUI adds memories and retrieved text to the rest."""
    typed = metadata.get("user_message")
    message = typed["id"] if typed else str(uuid.uuid4())
    turn = {
        "version": WIRE_VERSION,
        "model": body["model"].split(".", 1)[-1],
        "user": {key: user.get(key) or "" for key in ("id", "email", "role")},
        "chat": metadata.get("chat_id") or "",
        "message": message,
        "reply": metadata.get("message_id") or message,
        "continued": bool(metadata.get("assistant_message_id")),
        "skip_confirmation": getattr(user.get("valves"), "skip_confirmation", False),
    }
    if not typed:
        return turn | read_api_call(body, metadata)
    attachments = typed.get("files") or []
    files = [await read_file(each, user["id"], ORIGINALS_BYTES // len(attachments)) for each in attachments]
    turn["web_search"] = bool((metadata.get("features") or {}).get("web_search"))
    return turn | {"parent": typed.get("parentId"), "text": typed.get("content") or "", "files": files}


def read_api_call(body: Json, metadata: Json) -> Json:
    """A caller of Open WebUI's API has no message ids. The foot of the last reply names the round instead."""
    text = metadata.get("base_user_prompt")
    if metadata.get("files") or metadata.get("sources") or not isinstance(text, str):
        raise RefusedError(
            "Round Table cannot tell your own words from what Open WebUI added to this request. "
            "Ask in a chat, or send plain text with no files."
        )
    replies = [each.get("content") for each in body.get("messages", []) if each.get("role") == "assistant"]
    return {"text": text, "files": [], "previous_reply": str(replies[-1])[-1000:] if replies else None}


async def read_file(attached: Json, user_id: str, most_bytes: int) -> Json:
    """The original and its text, as far as Open WebUI holds them for this user. A temporary chat's come inline."""
    kind = attached.get("type")
    text = attached.get("content") if kind == "text" else None
    url = str(attached.get("url") or "")
    data = url.partition(";base64,")[2] if url.startswith("data:") else None
    record = await Files.get_file_by_id_and_user_id(attached.get("id"), user_id) if kind in ("file", "image") else None
    if record:
        text = (record.data or {}).get("content")
        data = await asyncio.to_thread(read_original, record.path, most_bytes) if record.path else None
    return {"name": attached.get("name") or kind or "attachment", "text": text, "data": data}


def read_original(stored: str, most_bytes: int) -> str | None:
    with contextlib.suppress(OSError, RuntimeError):
        path = Path(Storage.get_file(stored))
        if path.stat().st_size <= most_bytes:
            return base64.b64encode(path.read_bytes()).decode()
    return None


async def search(request: Any, user_id: str, query: str) -> Json:
    """Runs Open WebUI's search engine alone, if this user may. The sidecar fetches the pages under its own rules."""
    try:
        # Imported here, so that a version of Open WebUI that has moved these loses only its search.
        from open_webui.config import Config
        from open_webui.models.users import Users
        from open_webui.routers.retrieval import search_web
        from open_webui.utils.access_control import has_permission

        user = await Users.get_user_by_id(user_id)
        permissions = await Config.get("user.permissions")
        may = user.role == "admin" or await has_permission(user.id, "features.web_search", permissions)
        if not (may and await Config.get("web.search.enable")):
            return {"problem": "Web search is off for you in Open WebUI. An administrator can turn it on."}
        engine = await Config.get("web.search.engine")
        results = await asyncio.wait_for(search_web(request, engine, query, user), SEARCH_SECONDS)
    except Exception as error:
        # Its message may hold the search engine's key.
        return {"problem": f"Open WebUI's search failed ({type(error).__name__}). Check Web Search in its settings."}
    return {"hits": [{"url": each.link, "title": each.title or "", "snippet": each.snippet or ""} for each in results]}


async def read_events(response: aiohttp.ClientResponse) -> AsyncIterator[Json]:
    """Reads by chunk, because a reply can be longer than the longest line that aiohttp accepts."""
    pending = b""
    async for chunk in response.content.iter_any():
        *lines, pending = (pending + chunk).split(b"\n")
        for line in lines:
            if line.startswith(b"data:"):
                yield json.loads(line.removeprefix(b"data:"))


async def read_refusal(response: aiohttp.ClientResponse) -> str:
    if response.status == 401:
        return "The sidecar refused this function's token. An administrator can mend that: `roundtable webui install`."
    try:
        return str((await response.json())["error"]["message"])
    except (aiohttp.ClientError, ValueError, KeyError, TypeError):
        return f"The address in this function's valves answered {response.status}. Check that it is the sidecar's."
