"""What every template can use."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

import segno
from django import template
from django.conf import settings
from django.template import Context
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timesince

from engine.games import GAMES
from leagues.models import Event, League
from plantleague.http.addresses import address
from plantleague.web.games import card_presenter_of, face_presenter_of
from plantleague.web.wording import naming

register = template.Library()

_STATES = {
    "open": "Playing",
    "live": "Playing live",
    "replaying": "Being checked",
    "pending": "Being checked",
    "reported": "To confirm",
    "settled": "Done",
    "to_play": "To play",
    "drawn": "Not played",
    "no_show": "No-show",
    "score_checked": "Score checked",
    "entered": "Staff's slip",
}
_ORDINALS = {1: "st", 2: "nd", 3: "rd"}


@register.simple_tag(takes_context=True)
def form_keys(context: Context) -> SafeString:
    """What every form that changes something carries."""
    hidden = '<input type="hidden" name="csrfmiddlewaretoken" value="{}"><input type="hidden" name="once" value="{}">'
    return format_html(hidden, context["csrf_token"], context["once"])


@register.simple_tag(takes_context=True)
def button(
    context: Context, label: str, view: str, *parts: Any, kind: str = "", about: str = "", sure: str = "", **values: Any
) -> SafeString:
    """A form of one button. `about` completes its label for a screen reader, and `sure` is asked first."""
    values.setdefault("next", context["request"].get_full_path())
    return format_html(
        '<form method="post" action="{}" class="one" data-sure="{}">{}{}'
        '<button class="{}">{}<span class="unseen"> {}</span></button></form>',
        reverse(view, args=parts),
        sure,
        form_keys(context),
        format_html_join("", '<input type="hidden" name="{}" value="{}">', values.items()),
        kind,
        label,
        about,
    )


@register.simple_tag(takes_context=True)
def tab(context: Context, label: str, view: str, *parts: Any, query: str = "") -> SafeString:
    url = reverse(view, args=parts)
    current = mark_safe(' aria-current="page"' if url == context["request"].path else "")
    return format_html('<a href="{}"{}>{}</a>', url + query, current, label)


@register.inclusion_tag("web/parts/link_preview.html", takes_context=True)
def link_preview(context: Context) -> dict[str, Any]:
    """What a chat shows for a link to this page. It names no player, and nothing of a league that is not public."""
    league, event, request = context.get("league"), context.get("event"), context.get("request")
    if not (request and isinstance(league, League) and league.public):
        return {}
    return {
        "league": league,
        "event": event if isinstance(event, Event) else None,
        "address": address(request, request.get_full_path()),
        "picture": address(request, static("web/preview.png")),
    }


@register.simple_tag
def is_demo() -> bool:
    return settings.DEMO


@register.simple_tag
def qr(link: str, label: str) -> SafeString:
    """Black on white in either theme, which is what cameras read."""
    code = segno.make(link, micro=False)
    size = code.symbol_size(border=3)[0]
    drawn = code.svg_inline(border=3, omitsize=True, svgclass=None, lineclass=None, light="#fff")
    paths = mark_safe(drawn[drawn.index(">") + 1 : -len("</svg>")])
    return format_html(
        '<svg class="qr" role="img" aria-label="{}" viewBox="0 0 {} {}">{}</svg>', label, size, size, paths
    )


@register.simple_tag
def state(name: str) -> SafeString:
    return format_html('<span class="state {}">{}</span>', name, _STATES.get(name, name.replace("_", " ").capitalize()))


@register.filter
def of(mapping: Mapping[Any, Any], key: Any) -> Any:
    """`names|of:player`. A dot would find a method for a player called `items`."""
    return mapping.get(key, "")


@register.filter
def named(text: str, names: Mapping[str, str]) -> str:
    """`flag.message|named:names`, for a stored sentence about these people."""
    return naming.named(text, names)


register.filter("called", naming.called)


@register.filter
def pairs(mapping: Mapping[Any, Any] | None) -> list[tuple[Any, Any]]:
    return list(mapping.items()) if mapping else []


@register.filter
def figure(number: float | None) -> str:
    return "" if number is None else f"{number:.2f}".rstrip("0").rstrip(".")


@register.filter
def age(moment: datetime) -> str:
    return timesince(moment) if timezone.now() - moment >= timedelta(minutes=1) else "less than a minute"


@register.filter
def unbroken(hint: str) -> SafeString:
    """A line may break at a hyphen, which would make two things of an example such as 0-0c."""
    return mark_safe(re.sub(r"\b\d+(-\d+c?)+\b", r'<span class="unbroken">\g<0></span>', conditional_escape(hint)))


@register.filter
def ordinal(number: int) -> str:
    return f"{number}{'th' if number % 100 in (11, 12, 13) else _ORDINALS.get(number % 10, 'th')}"


@register.filter
def words(name: str) -> str:
    return name.replace("_", " ")


@register.filter
def described(value: Any) -> str:
    """Stored details in words."""
    if isinstance(value, dict):
        parts = ((words(str(name)), each) for name, each in value.items() if each not in (None, "", [], {}))
        return ", ".join(
            f"{name} ({described(each)})" if isinstance(each, dict) else f"{name}: {described(each)}"
            for name, each in parts
        )
    return ", ".join(map(described, value)) if isinstance(value, list) else str(value)


@register.filter
def takes_turns(game: str) -> bool:
    return GAMES[game].takes_turns


@register.filter
def art(card: Any, game: str) -> str:
    return card_presenter_of(game).card_art(card)


@register.filter
def scores(card: Any, game: str) -> list[tuple[str, int | None]]:
    return card_presenter_of(game).card_scores(card)


@register.filter
def printed(card: Any, game: str) -> Any:
    return face_presenter_of(game).card_face(card)


@register.filter
def face(game: str) -> str:
    """The template that draws one of a game's cards."""
    return f"web/games/{game}/face.html"
