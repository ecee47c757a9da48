"""Reading a request's body, form and query into the types that its route declares."""

from functools import cache
from typing import Any

import msgspec
from django.http import HttpRequest, QueryDict
from msgspec import inspect

from common.refusals import BadInput, TooLarge
from engine.decoding import MAX_NESTING, refuse_repeated_keys
from engine.faults import Invalid, pointer
from plantleague.handlers.inputs import MAX_JSON_BYTES, reader_of, shaped
from plantleague.http.files import file_bytes

_TRUTH = {
    "true": True,
    "1": True,
    "yes": True,
    "on": True,
    "false": False,
    "0": False,
    "no": False,
    "off": False,
}


def is_form(request: HttpRequest) -> bool:
    if request.content_type == "application/x-www-form-urlencoded":
        # It is also what curl calls JSON, unless told otherwise.
        return not request.body.lstrip().startswith((b"{", b"["))
    return request.content_type == "multipart/form-data"


def read_body(request: HttpRequest, shape: Any) -> Any:
    if shape is bytes:
        return request.body
    if is_form(request):
        return read_form(request, shape)
    if len(request.body) > MAX_JSON_BYTES:
        raise TooLarge("body_too_large", f"The body is larger than the limit of {MAX_JSON_BYTES:,} bytes.")
    body = _read(request.body or b"{}", shape, "The body")
    try:
        refuse_repeated_keys(request.body, depth=getattr(shape, "own_depth", MAX_NESTING))
    except Invalid as invalid:
        raise BadInput.of(invalid) from None
    return body


def read_form(request: HttpRequest, shape: Any) -> Any:
    """A field of type `bytes` is a file, or else its text pasted in."""
    if not is_form(request):
        raise BadInput("malformed", "Send this as multipart/form-data, as `curl -F` does.")
    files = {name: _file(request, name) for name, field in _fields(shape).items() if _is_file(field.type)}
    sent = {name: data for name, data in files.items() if data is not None}
    return shaped(shape, **_typed(request.POST, shape) | sent)


def read_query(request: HttpRequest, shape: Any) -> Any:
    bare = {name: "" for name in _fields(shape) if request.GET.get(name) == "" and not may_be_empty(shape, name)}
    return _read(msgspec.json.encode(_typed(request.GET, shape) | bare), shape, "The query")


def may_be_empty(query_shape: Any, name: str) -> bool:
    """It then counts as left out. Not so a truth value, or a bare `?dry_run` would mean no, and delete for real."""
    field = _fields(query_shape)[name]
    return not field.required and inspect.BoolType not in _kinds(field.type)


def _file(request: HttpRequest, name: str) -> bytes | None:
    uploads = request.FILES.getlist(name)
    if len(uploads) > 1:
        raise BadInput.at(pointer(name), "malformed", f'"{name}" holds {len(uploads)} files. Send one at a time.')
    if uploads:
        return file_bytes(uploads[0])
    return request.POST.get(name, "").encode() if name in request.POST else None


def _typed(texts: QueryDict, shape: Any) -> dict[str, Any]:
    """Text as the number or truth value that its field wants. Text that is neither is left to be refused."""
    fields, values = _fields(shape), dict[str, Any]()
    for name in texts:
        text = texts.get(name, "")
        kinds = _kinds(fields[name].type) if name in fields else set()
        if not text and name in fields and not fields[name].required:
            continue
        if inspect.BoolType in kinds:
            values[name] = _TRUTH.get(text.lower(), text)
        elif inspect.IntType in kinds and text.isascii() and text.removeprefix("-").isdigit() and len(text) < 19:
            values[name] = int(text)
        else:
            values[name] = text
    return values


def _kinds(shape: inspect.Type) -> set[type]:
    if isinstance(shape, inspect.Metadata):
        return _kinds(shape.type)
    if isinstance(shape, inspect.UnionType):
        return {kind for option in shape.types for kind in _kinds(option)}
    return {type(shape)}


def _is_file(shape: inspect.Type) -> bool:
    return inspect.BytesType in _kinds(shape)


@cache
def _fields(shape: Any) -> dict[str, inspect.Field]:
    info = inspect.type_info(shape)
    assert isinstance(info, inspect.StructType)
    return {field.encode_name: field for field in info.fields}


def _read(data: bytes, shape: Any, called: str) -> Any:
    try:
        return reader_of(shape, called).read(data)
    except Invalid as invalid:
        raise BadInput.of(invalid) from None
