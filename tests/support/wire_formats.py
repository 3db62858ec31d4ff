"""One reply, text or a tool call, in each vendor's format: as a whole response and as a stream of events."""

import json
from dataclasses import dataclass


@dataclass(frozen=True)
class Call:
    tool: str
    arguments: dict | str
    """Text for a free-form tool, such as a patch."""
    namespace: str = ""


def wire_format_of(path):
    endings = {
        "/messages": _anthropic,
        "/responses": _responses,
        "/chat/completions": _chat,
        ":generateContent": _gemini,
        ":streamGenerateContent": _gemini,
    }
    return next((write for ending, write in endings.items() if path.partition("?")[0].endswith(ending)), None)


def _anthropic(reply, number):
    if isinstance(reply, Call):
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": reply.tool, "input": reply.arguments}
        opening, stop = {**block, "input": {}}, "tool_use"
        delta = {"type": "input_json_delta", "partial_json": json.dumps(reply.arguments)}
    else:
        block = {"type": "text", "text": reply}
        opening, stop = {**block, "text": ""}, "end_turn"
        delta = {"type": "text_delta", "text": reply}
    usage = {"input_tokens": 100, "output_tokens": 20}
    message = {
        "id": f"msg_{number}",
        "type": "message",
        "role": "assistant",
        "model": "scripted",
        "usage": usage,
    }
    return {**message, "content": [block], "stop_reason": stop}, [
        {"type": "message_start", "message": {**message, "content": [], "stop_reason": None}},
        {"type": "content_block_start", "index": 0, "content_block": opening},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage},
        {"type": "message_stop"},
    ]


def _responses(reply, number):
    if not isinstance(reply, Call):
        content = [{"type": "output_text", "text": reply, "annotations": []}]
        item = {"type": "message", "id": f"msg_{number}", "role": "assistant", "phase": "final_answer"}
        item["content"] = content
    else:
        item = {"call_id": f"call_{number}", "name": reply.tool}
        if isinstance(reply.arguments, str):
            item |= {"type": "custom_tool_call", "input": reply.arguments}
        else:
            item |= {"type": "function_call", "arguments": json.dumps(reply.arguments)}
        if reply.namespace:
            item["namespace"] = reply.namespace
    usage = {"input_tokens": 100, "output_tokens": 20, "total_tokens": 120}
    whole = {
        "id": f"resp_{number}",
        "object": "response",
        "status": "completed",
        "output": [item],
        "usage": usage,
    }
    return whole, [
        {"type": "response.created", "response": {"id": whole["id"]}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": whole},
    ]


def _chat(reply, number):
    message, finish = {"role": "assistant", "content": reply}, "stop"
    if isinstance(reply, Call):
        if isinstance(reply.arguments, str):
            call = {"type": "custom", "custom": {"name": reply.tool, "input": reply.arguments}}
        else:
            call = {
                "type": "function",
                "function": {"name": reply.tool, "arguments": json.dumps(reply.arguments)},
            }
        message = {"role": "assistant", "tool_calls": [{"index": 0, "id": f"call_{number}", **call}]}
        finish = "tool_calls"
    head = {"id": f"chat_{number}", "object": "chat.completion", "created": 1, "model": "scripted"}
    chunk = {**head, "object": "chat.completion.chunk"}
    usage = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}
    return {**head, "choices": [{"index": 0, "message": message, "finish_reason": finish}], "usage": usage}, [
        {**chunk, "choices": [{"index": 0, "delta": message, "finish_reason": None}]},
        {**chunk, "choices": [{"index": 0, "delta": {}, "finish_reason": finish}], "usage": usage},
        "[DONE]",
    ]


def _gemini(reply, _number):
    is_call = isinstance(reply, Call)
    part = {"functionCall": {"name": reply.tool, "args": reply.arguments}} if is_call else {"text": reply}
    whole = {
        "candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}],
        "usageMetadata": {"promptTokenCount": 100, "candidatesTokenCount": 20, "totalTokenCount": 120},
    }
    return whole, [whole]
