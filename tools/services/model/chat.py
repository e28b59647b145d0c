"""One attempt through `ChatOpenAI`. Importing this module is slow, so only a call does it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import openai
from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage, convert_to_messages
from langchain_core.outputs import ChatResult
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from ....state import ToolCall
from ..secrets import redact
from .failures import Failure
from .settings import ModelSettings
from .wire import Json, Reply, Request, compact, encodable

# What servers add to a message or a call, and refuse the next request without.
_SENT_BACK = ("extra_content", "reasoning_content", "reasoning_details", "thinking_blocks")
_SENT_BACK_WITH_CALL = ("extra_content", "provider_specific_fields")
_WORDS_KEPT = 400


class FaithfulChat(ChatOpenAI):
    """`ChatOpenAI` drops the fields that it does not know, both ways. This one keeps them."""

    def _get_request_payload(
        self, input_: LanguageModelInput, *, stop: list[str] | None = None, **kwargs: Any
    ) -> Json:
        payload = super()._get_request_payload(input_, stop=stop, **kwargs)
        messages = self._convert_input(input_).to_messages()
        for sent, message in zip(payload.get("messages", []), messages, strict=False):
            sent.update(message.additional_kwargs)
        return payload

    def _create_chat_result(
        self, response: Json | openai.BaseModel, generation_info: Json | None = None
    ) -> ChatResult:
        body: Json = (
            response.to_dict(warnings=False) if isinstance(response, openai.BaseModel) else response
        )
        for part in (body, *(body.get("choices") or [])):
            if part.get("error"):
                raise _failure(200, part)
        said = body["choices"][0]["message"]
        # LangChain refuses a whole reply for one odd call, so the calls go around it.
        plain = {"role": "assistant", "content": said.get("content") or said.get("refusal")}
        choice = body["choices"][0] | {"message": plain}
        result = super()._create_chat_result(body | {"choices": [choice]}, generation_info)
        others = {key: value for key, value in said.items() if key not in plain}
        result.generations[0].message.additional_kwargs = others
        return result


@lru_cache(maxsize=4)
def client(settings: ModelSettings) -> FaithfulChat:
    """Threads share one client, and with it the open connections."""
    cap, responses = settings.paramwright_max_output_tokens, settings.paramwright_endpoint != "chat"
    # OpenAI's reasoning models refuse the cap's old name, and Ollama reads no other.
    new_name = responses or settings.server.endswith((".openai.com", ".azure.com"))
    return FaithfulChat(
        model=settings.paramwright_model,
        base_url=settings.openai_base_url,
        api_key=settings.openai_api_key or SecretStr("none"),
        use_responses_api=responses,
        temperature=None,
        store=False if responses else None,
        include=["reasoning.encrypted_content"] if responses else None,
        reasoning_effort=settings.paramwright_reasoning_effort,
        max_completion_tokens=cap if new_name else None,
        extra_body={"max_tokens": cap} if cap and not new_name else None,
        max_retries=0,
        disable_streaming=True,
        # Any value spares the building of an asynchronous client, which nothing here uses.
        async_client=True,
    )


def attempt(
    chat: FaithfulChat, request: Request, temperature: float | None, seconds: float
) -> Reply:
    messages = [_message(sent, bool(chat.use_responses_api)) for sent in request.messages]
    options: Json = {"tools": request.tools} if request.tools else {}
    if temperature is not None:
        options["temperature"] = temperature
    try:
        return _reply(chat.invoke(messages, timeout=seconds, **options))
    except openai.APITimeoutError:
        raise TimeoutError from None
    except openai.APIStatusError as error:
        wait = error.response.headers.get("retry-after", "")
        raise _failure(error.status_code, error.body or error.message, wait) from None
    except openai.APIError as error:
        raise _failure(0, str(_first_cause(error))) from None
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        # The libraries trip over a 200 that holds a login page, say, in any of these ways.
        cause = error.args[0] if error.args else None
        reported = cause.to_dict() if isinstance(cause, openai.BaseModel) else None
        raise _failure(200, reported or "its answer is not a completion") from None


def _message(sent: Json, responses: bool) -> BaseMessage:
    provider = sent.get("provider", {})
    message = convert_to_messages([{k: v for k, v in sent.items() if k != "provider"}])[0]
    if "tool_calls" not in sent:
        return message
    if responses:
        text = [{"type": "text", "text": sent["content"]}] if sent["content"] else []
        message.content = [*provider.get("reasoning_items", []), *text]
    else:
        extras = provider.get("calls", {})
        calls = [call | extras.get(str(i), {}) for i, call in enumerate(sent["tool_calls"])]
        message.additional_kwargs = provider.get("message", {}) | {"tool_calls": calls}
    return message


def _reply(message: AIMessage) -> Reply:
    fields, usage = message.additional_kwargs, message.usage_metadata or {}
    blocks = [block for block in message.content if isinstance(block, dict)]
    native = fields.get("tool_calls") or []
    calls = [_call(call.get("id"), call.get("function") or {}) for call in native]
    calls += [_call(b.get("call_id"), b) for b in blocks if b.get("type") == "function_call"]
    extras = {str(i): _picked(call, _SENT_BACK_WITH_CALL) for i, call in enumerate(native)}
    provider = {
        # `reasoning` repeats in plain text what the other fields hold, where there are any.
        "message": _picked(fields, _SENT_BACK) or _picked(fields, ("reasoning",)),
        "calls": {index: extra for index, extra in extras.items() if extra},
        "reasoning_items": [block for block in blocks if block.get("type") == "reasoning"],
    }
    return Reply(
        text=encodable(message.text),
        calls=calls,
        provider={key: value for key, value in provider.items() if value},
        cut=message.response_metadata.get("finish_reason") in ("length", "incomplete"),
        prompt_tokens=usage.get("input_tokens", 0),
        cached_tokens=usage.get("input_token_details", {}).get("cache_read", 0),
        total_tokens=usage.get("total_tokens", 0),
    )


def _call(call_id: object, function: Json) -> ToolCall:
    arguments = function.get("arguments") or "{}"
    return ToolCall(
        id=str(call_id or ""),
        name=function.get("name") or "",
        arguments=encodable(arguments) if isinstance(arguments, str) else compact(arguments),
    )


def _picked(fields: Mapping[str, Any], names: tuple[str, ...]) -> Json:
    return {name: fields[name] for name in names if fields.get(name) is not None}


def _failure(status: int, body: object, retry_after: str = "") -> Failure:
    """Error bodies come as text, as an object, as one under `error`, or as a list of those."""
    body = body[0] if isinstance(body, list) and body else body
    body = body.get("error") or body if isinstance(body, dict) else body
    fields = body if isinstance(body, dict) else {"message": body}
    code = fields.get("code")
    if status == 200 and str(code).isdecimal():
        status = int(str(code))
    words = " ".join(redact(str(fields.get("message") or body)).split())
    return Failure(
        status, words[:_WORDS_KEPT].rstrip("."), f"{code} {fields.get('type')}", retry_after
    )


def _first_cause(error: BaseException) -> BaseException:
    return _first_cause(error.__cause__) if error.__cause__ else error
