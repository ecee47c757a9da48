"""Trades and gifts."""

from django.db.models import Q
from django.http import HttpResponse

from accounts.models import Player
from accounts.names import labels
from collection.editions import card_names
from collection.models import Trade
from matches.models import Seat
from plantleague.api.inputs import shaped
from plantleague.api.paging import Paged
from plantleague.api.routes import trades as api
from plantleague.api.routes.collections import read_collection
from plantleague.permissions import fellow_players
from plantleague.web.collecting import Collecting
from plantleague.web.forms.base import Data, bound, form_page
from plantleague.web.forms.collections import GiftForm, OfferForm
from plantleague.web.pages import button, page
from plantleague.web.visits import Visit


@page("collections/<str:player>/trades/")
def trades_home(visit: Visit, player: str) -> HttpResponse:
    here, call = Collecting.of(visit, player, own=True), visit.call
    trades = api.list_trades(call, Paged(page_size=200, cursor=visit.number("cursor")))
    due, owed = api.list_deliveries(call, player, here.where).results, read_collection(call, player, here.where).owed
    usernames = {name for each in (*trades.results, *due) for name in (each.giver, each.receiver)}  # type: ignore[attr-defined]
    usernames |= {name for debt in owed for name in (debt.debtor, debt.creditor)}
    return here.render(
        "trades.html",
        offers=[trade for trade in trades.results if trade.status == Trade.Status.OFFERED],
        past=[trade for trade in trades.results if trade.status != Trade.Status.OFFERED],
        older=trades.next,
        partners=api.list_partners(call, player, here.where).results,
        lists=api.read_lists(call, player, here.where),
        due=due,
        owed=owed,
        names=labels(Player.objects.filter(username__in=usernames)),
    )


@page("collections/<str:player>/trades/new/", form=True)
def trade_new(visit: Visit, player: str) -> HttpResponse:
    here, asked = Collecting.of(visit, player, own=True), visit.request.GET
    initial = {
        "to": asked.get("to"),
        **{side: asked.get(side, "").replace(",", "\n").strip() for side in ("gives", "takes")},
    }
    form = bound(visit, OfferForm, partners=_partners(here.owner), initial=initial)

    def submit(data: Data) -> HttpResponse:
        cards = {side: form.cards(side, card_names(here.place.edition)) for side in ("gives", "takes")}
        api.offer_trade(visit.call, shaped(api.Offer, **data | cards, league=here.slug))
        return here.done("Your offer is sent. It holds no cards, and lasts a week.", "trades_home")

    return form_page(visit, form, submit, title="Offer a trade", submit_label="Send the offer")


@page("collections/<str:player>/cards/<slug:number>/give/", form=True)
def gift_new(visit: Visit, player: str, number: str) -> HttpResponse:
    here = Collecting.of(visit, player, own=True)

    def submit(data: Data) -> HttpResponse:
        gift = api.give_cards(visit.call, player, shaped(api.Gift, **data, number=number, league=here.slug))
        return here.done(
            "It is theirs, and your debt is paid." if gift.debts_cleared else "It is theirs now.", "trades_home"
        )

    form = bound(
        visit, GiftForm, partners=_partners(here.owner), initial={"copies": 1, "to": visit.request.GET.get("to")}
    )
    title, intro = f"Give away {here.card_labels.get(number, 'a card')}", "It moves at once, and cannot be taken back."
    return form_page(visit, form, submit, title=title, intro=intro, submit_label="Give it")


@button("trades/<id:id>/accept/")
def trade_accept(visit: Visit, id: int) -> str:
    api.accept_trade(visit.call, id)
    return "The trade is done. Now swap the cards themselves."


@button("trades/<id:id>/decline/")
def trade_decline(visit: Visit, id: int) -> str:
    return f"The offer is {api.decline_trade(visit.call, id).status}."


@button("collections/<str:player>/deliveries/")
def delivery_received(visit: Visit, player: str) -> str:
    sent = {"from": visit.sent("giver"), "number": visit.sent("number"), "league": visit.sent("league") or None}
    api.confirm_delivery(visit.call, player, shaped(api.Received, **sent))
    return "Noted."


def _partners(player: Player) -> dict[str, str]:
    """Whom a gift or an offer can go to."""
    opponents = Seat.objects.filter(match__accepted=True, match__seats__player=player).values("player")
    others = Player.objects.filter(Q(pk__in=fellow_players(player)) | Q(pk__in=opponents), user__isnull=False)
    return labels(others.exclude(pk=player.pk).exclude(closed=True))
