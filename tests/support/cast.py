"""One person in each role, around a private league with a match that has been reported."""

import re

from accounts.players import player_named
from accounts.services import administrator_set
from tests.support.events import Night
from tests.support.logs import win

PLAYERS = {"sender", "opponent"}
ORGANISERS = {"organiser", "owner"}
STAFF = ORGANISERS | {"judge"}
PARTIES = PLAYERS | STAFF
MEMBERS = PARTIES | {"member"}
SIGNED_IN = MEMBERS | {"stranger", "administrator"}
ANYONE = SIGNED_IN | {"anonymous"}


class Cast:
    """The collection is the sender's, and so are the log and the trade offer. The owner loaded the edition."""

    def __init__(self, shop):
        names = {"sender": "ada", "opponent": "bo"}
        people = {role: shop.person(names.get(role, role)) for role in sorted(SIGNED_IN)}
        self.people = people | {"anonymous": shop.anonymous}
        administrator_set(player=player_named("administrator"), administrator=True)
        owner, ada, bo = people["owner"], people["sender"], people["opponent"]
        owner.post("editions/", form={"slug": "printed", "game": "plantalea", "file": b"number,light\n001,5\n"})
        for slug, edition in (("other", "printed"), ("spring-league", "sample")):
            shop.league(owner, [people[role] for role in sorted(MEMBERS)], slug, edition=edition, wagers=True)
            owner.patch(f"leagues/{slug}/members/organiser/", {"role": "organiser"})
            owner.patch(f"leagues/{slug}/members/judge/", {"role": "judge"})
            owner.patch(f"leagues/{slug}/", {"access": "private"})
        # Organising one league gives no rights in another.
        shop.league(people["stranger"], [], "elsewhere")
        night = Night(shop, owner, [ada, bo], league="spring-league")
        [table] = night.pair()["tables"]
        warning = {"player": "bo", "kind": "warning", "reason": "Late."}
        bo.enter({"087": 1})
        self.parts = {
            **dict.fromkeys(("collections", "members", "invitations", "entries", "players", "people", "tokens"), "ada"),
            "leagues": "spring-league",
            "editions": "printed",
            "events": night.id,
            "rounds": 1,
            "pairings": table["id"],
            "matches": table["match"],
            "logs": shop.replayed(ada, table["match"], win(ada, bo))["id"],
            "guests": owner.post("leagues/spring-league/guests/", {"name": "Sam"})["player"],
            "adjustments": owner.post("leagues/spring-league/adjustments/", warning)["id"],
            "imports": ada.enter({"012": 1})["id"],
            "trades": ada.post("trades/", {"to": "bo", "gives": {"012": 1}})["id"],
            "claims": ada.post("collections/ada/claims/", {"number": "087"})["id"],
        }

    def address(self, pattern, **parts):
        """Each part of the pattern is filled by its own name if that is given, or else by the word before it."""
        named = re.sub(r"<\w+:(\w+)>", lambda found: str(parts.get(found[1], found[0])), pattern)
        return re.sub(r"(\w+)/<[^>]+>", lambda found: f"{found[1]}/{self.parts[found[1]]}", named)
