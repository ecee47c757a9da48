"""One person in each role, around a private league with a match that has been reported."""

import re

from accounts.players import player_named
from accounts.services import administrator_set
from tests.support.events import Night
from tests.support.logs import plants, win
from tests.support.people import PASSWORD

PLAYERS = {"sender", "opponent"}
ORGANISERS = {"organiser", "owner"}
STAFF = ORGANISERS | {"judge"}
PARTIES = PLAYERS | STAFF
MEMBERS = PARTIES | {"member"}
REMOVED = {"removed_member", "removed_organiser"}
SIGNED_IN = MEMBERS | REMOVED | {"stranger", "administrator"}
ANYONE = SIGNED_IN | {"anonymous", "closed_account"}

SECRETS = ("Spring-League", "Week 1", "Lovelace", "Peep", "Samwise")
"""The names of the league, its event, two of its members and its guest."""


class Cast:
    """The collection is the sender's, and so are the log and the trade offer. The owner loaded the edition.

    Those who were removed have played, and the closed account was an organiser that still holds its token.
    """

    def __init__(self, shop):
        names = {"sender": "ada", "opponent": "bo"}
        people = {role: shop.person(names.get(role, role)) for role in sorted(ANYONE - {"anonymous"})}
        self.people = people | {"anonymous": shop.anonymous}
        administrator_set(player=player_named("administrator"), administrator=True)
        owner, ada, bo = people["owner"], people["sender"], people["opponent"]
        owner.post("editions/", form={"slug": "printed", "game": "plantalea", "file": b"number,light\n001,5\n"})
        ada.patch("me/", {"name": "Ada Lovelace"})
        bo.patch("me/", {"name": "Bo Peep"})
        leavers = REMOVED | {"closed_account"}
        for slug, edition in (("other", "printed"), ("spring-league", "sample")):
            shop.league(owner, [people[role] for role in sorted(MEMBERS | leavers)], slug, edition=edition, wagers=True)
            for role in ("organiser", "removed_organiser", "closed_account"):
                owner.patch(f"leagues/{slug}/members/{role}/", {"role": "organiser"})
            owner.patch(f"leagues/{slug}/members/judge/", {"role": "judge"})
            owner.patch(f"leagues/{slug}/", {"access": "private"})
            for role in sorted(leavers):
                owner.slip(shop.match(owner, role, "member", league=slug), {role: 1, "member": 0})
            for role in sorted(REMOVED):
                owner.delete(f"leagues/{slug}/members/{role}/")
        people["closed_account"].call("PUT", "me/closure/", {"password": PASSWORD})
        # Organising one league gives no rights in another.
        shop.league(people["stranger"], [], "elsewhere")
        night = Night(shop, owner, [ada, bo], league="spring-league")
        [table] = night.pair()["tables"]
        warning = {"player": "bo", "kind": "warning", "reason": "Late."}
        bo.enter({"087": 1})
        sam, kim = (owner.post("leagues/spring-league/guests/", {"name": name})["player"] for name in ("Sam", "Kim"))
        owner.patch(f"leagues/spring-league/guests/{sam}/", {"name": "Samwise"})
        self.parts = {
            **dict.fromkeys(("collections", "members", "invitations", "entries", "players", "people", "tokens"), "ada"),
            "leagues": "spring-league",
            "editions": "printed",
            "events": night.id,
            "rounds": 1,
            "away": 2,
            "pairings": table["id"],
            "matches": table["match"],
            "logs": shop.replayed(ada, table["match"], win(ada, bo))["id"],
            "guests": sam,
            "merges": owner.post(f"leagues/spring-league/guests/{kim}/merge/", {"into": "member"}).get("id"),
            "adjustments": owner.post("leagues/spring-league/adjustments/", warning)["id"],
            "webhooks": owner.post("leagues/spring-league/webhooks/", {"url": "https://bot.example/"})["id"],
            "practice": ada.post("practice/", {"game": "plantalea"})["id"],
            "lineups": ada.post("lineups/", {"plants": plants(0)})["id"],
            "imports": ada.enter({"012": 1})["id"],
            "trades": ada.post("trades/", {"to": "bo", "gives": {"012": 1}})["id"],
            "claims": ada.post("collections/ada/claims/", {"number": "087"})["id"],
        }

    def address(self, pattern, **parts):
        """Each part of the pattern is filled by its own name if that is given, or else by the word before it."""
        named = re.sub(r"<\w+:(\w+)>", lambda found: str(parts.get(found[1], found[0])), pattern)
        return re.sub(r"(\w+)/<[^>]+>", lambda found: f"{found[1]}/{self.parts[found[1]]}", named)
