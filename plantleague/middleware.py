"""Checks that every request passes before anything reads it."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from common.refusals import BadInput, TooLarge
from plantleague.web.errors import refused

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_unreadable_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # PostgreSQL can neither store a NUL nor search for one.
        query = request.META.get("QUERY_STRING", "")
        if "\0" in request.path or "%00" in query or "\0" in query:
            return refused(request, BadInput("malformed", "The address holds a NUL character."))
        length, limit = request.META.get("CONTENT_LENGTH") or "0", settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if not (length.isascii() and length.isdigit()):
            return refused(request, BadInput("malformed", "Content-Length is not a number."))
        if len(length) > 12 or int(length) > limit:
            return refused(request, TooLarge("body_too_large", f"The body is over the limit of {limit // 2**20} MB."))
        return get_response(request)

    return middleware
