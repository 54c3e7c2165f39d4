"""Signs in with the official Python SDK, and prints the URL to open and then what each call gave, a line each."""

import asyncio
import json
import sys

import httpx2
from mcp import Client
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client

ARGUMENTS = {"get_airspace": {"country_code": "IR"}}


async def open_url(url: str) -> None:
    print(url, flush=True)


async def main(url: str, tools: list[str]) -> None:
    async with httpx2.AsyncClient(auth=BrowserAuth("Python client", open_url=open_url)) as http:
        async with Client(streamable_http_client(url, http_client=http)) as client:
            for tool in tools:
                try:
                    print(json.dumps((await client.call_tool(tool, ARGUMENTS.get(tool, {}))).structured_content))
                except Exception as error:
                    print(json.dumps({"raised": str(error)}))


asyncio.run(main(sys.argv[1], sys.argv[2:]))
