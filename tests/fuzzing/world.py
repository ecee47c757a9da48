"""A busy shop, and for each route a request that it accepts there."""

import re
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import time_machine
from django.utils import timezone

from accounts.models import Player
from accounts.services import administrator_set
from engine.tournament.formats import FORMATS
from engine.tournament.scoring import PRESETS
from engine.tournament.tiebreaks import TIEBREAKS
from plantleague.api.routes import OPERATIONS
from plantleague.mail.codes import RESETTING, UNSUBSCRIBING, VERIFYING
from plantleague.mail.models import Mailbox
from tests.collection.editions.printed_league import BLANK_FILE, scores
from tests.support.events import Night
from tests.support.gardens import in_order
from tests.support.live import LiveMatch
from tests.support.logs import win
from tests.support.people import PASSWORD, Person

LEAGUE = "spring-league"
_PART = re.compile(r"([\w-]+)/<\w+:(\w+)>")


@dataclass(frozen=True)
class Target:
    person: Person
    parts: dict[str, Any]
    """What follows each word of a path, such as the id after `matches/`."""
    body: Any
    query: dict[str, Any]

    def path_parameters(self, operation, **parts):
        return {name: (self.parts | parts)[word] for word, name in _PART.findall(operation.path)}


class World:
    """`targets` is by the name of a route's handler. `real` holds the values that mean something, by field."""

    def __init__(self, shop):
        self.shop, self.parts, self._special = shop, {}, {}
        self.olive, self.eve = shop.people("olive", "eve")
        self.ada, self.bo, self.cy, self.di = self.players = [shop.collector(n) for n in ("ada", "bo", "cy", "di")]
        administrator_set(player=Player.objects.get(username="olive"), administrator=True)
        for step in (self._leagues, self._guests, self._mail, self._cards, self._matches, self._events, self._gardens):
            step()
        self._live_tables()
        self._practice()
        self._lineups()
        self._printed_cards()
        self._dated_rounds()
        shop.drain()
        self.targets = {each.handler.__name__: self._target(each) for each in OPERATIONS}
        self.real = self._real_values()

    def _target(self, operation):
        special = {"by": self.olive, "body": operation.example, "query": {}}
        special |= self._special.get(operation.handler.__name__, {})
        return Target(special["by"], self.parts | special, special["body"], special["query"])

    def _aim(self, names, **special):
        for name in names.split():
            self._special[name] = self._special.get(name, {}) | special

    def _leagues(self):
        olive, shop = self.olive, self.shop
        olive.post("editions/", form={"slug": "ours", "game": "plantalea", "file": b"number,light\n001,5\n012,\n"})
        shop.league(olive, self.players, LEAGUE, wagers=True, season={"best": 8})
        shop.league(olive, self.players, "cycling", cycle=True)
        shop.league(olive, [], "last-year")
        olive.post("leagues/last-year/close/")
        olive.post(f"leagues/{LEAGUE}/invitations/", {"player": "eve"})
        guest = olive.post(f"leagues/{LEAGUE}/guests/", {"name": "Sam"})["player"]
        warning = olive.post(f"leagues/{LEAGUE}/adjustments/", {"player": "bo", "kind": "warning", "reason": "Late."})
        self.parts |= {"leagues": LEAGUE, "editions": "ours", "guests": guest, "adjustments": warning["id"]}
        self.parts |= {"members": "di", "invitations": "eve", "players": "ada"}
        self.parts["webhooks"] = olive.post(f"leagues/{LEAGUE}/webhooks/", {"url": "https://bot.example/"})["id"]
        self.parts["tokens"] = olive.get("tokens/")["results"][0]["key"]
        self._aim("create_account", body={"username": "fay", "password": "lichen-on-the-gate"})
        self._aim("load_edition", body={"slug": "theirs", "game": "plantalea", "file": "number,light\n012,74\n"})
        self._aim("create_league", body={"slug": "autumn", "name": "Autumn", "game": "plantalea"})
        self._aim("reopen_league delete_league", leagues="last-year")
        self._aim("close_league remove_member", leagues="cycling")
        self._aim("invite_player", leagues="cycling", body={"player": "eve"})
        self._aim("close_account", by=self.eve, body={"password": PASSWORD})
        self._aim("join_league list_own_invitations", by=self.eve)
        self._aim(
            "claim_record", by=self.eve, body={"code": olive.post(f"leagues/{LEAGUE}/guests/{guest}/link/")["code"]}
        )
        self._aim("export_calendar", query={"key": olive.get(f"leagues/{LEAGUE}/")["calendar"].rpartition("=")[2]})

    def _guests(self):
        olive, guests = self.olive, f"leagues/{LEAGUE}/guests/"
        merged, removed = (olive.post(guests, {"name": name})["player"] for name in ("Kim", "Lee"))
        self.parts["merges"] = olive.post(f"{guests}{merged}/merge/", {"into": "cy"})["id"]
        olive.delete(f"leagues/{LEAGUE}/members/{removed}/")
        self._aim("bring_back_guest", guests=removed)

    def _mail(self):
        """Nothing here runs the job that sends it."""
        addresses = {"address": "olive@example.org", "unverified": "new@example.org"}
        mailbox = Mailbox.objects.create(player=Player.objects.get(username="olive"), **addresses)
        self._aim("verify_address", body={"code": VERIFYING.make(mailbox)})
        self._aim("unsubscribe", body={"code": UNSUBSCRIBING.make(mailbox)})
        self._aim("use_mailed_reset", body={"code": RESETTING.make(mailbox), "password": "lichen-on-the-gate"})

    def _cards(self):
        ada, bo = self.ada, self.bo
        bo.enter({"071": 1, "087": 1})
        self.parts |= {"collections": "ada", "imports": ada.enter({"012": 2, "071": 1})["id"]}
        self.parts["trades"] = bo.post("trades/", {"to": "ada", "gives": {"013": 1}})["id"]
        self.parts["claims"] = self.cy.post("collections/cy/claims/", {"number": "087"})["id"]
        bo.patch("collections/bo/lists/", {"wanted": {"012": 1}, "for_trade": {"071": 1}})
        owners_own = """import_cards give_cards list_ledger claim_one_of_one list_imports undo_import read_lists
            change_lists list_partners list_deliveries confirm_delivery list_trades offer_trade read_trade accept_trade
            decline_trade export_account"""
        self._aim(owners_own, by=ada)
        self._aim("reset_cycle", body={"league": "cycling", "reason": "A new box."})

    def _matches(self):
        shop, olive, ada, bo = self.shop, self.olive, self.ada, self.bo
        wagered, open_, reported = (shop.match(olive, ada, bo, league=LEAGUE) for _ in range(3))
        shop.wager(wagered, {ada: "060", bo: "012"})
        shop.settle(wagered, ada, bo, win(ada, bo))
        shop.settle(shop.match(olive, ada, bo, league="cycling"), ada, bo, win(ada, bo))
        self.parts |= {"matches": reported, "logs": shop.replayed(ada, reported, win(ada, bo))["id"]}
        challenge = shop.match(bo, ada, bo, league=LEAGUE)
        bo.post(f"matches/{open_}/wager/", {"cards": {"ada": "058", "bo": "057"}})
        contested = shop.match(olive, self.cy, self.di, league=LEAGUE)
        self.cy.slip(contested, {self.cy: 1, self.di: 0})
        for objection in ("dispute", "void"):
            self.di.post(f"matches/{contested}/{objection}/", {"reason": "It was a draw."})
        self._aim("withdraw_dispute withdraw_void_request", by=self.di, matches=contested)
        self._aim("confirm_log dispute_log confirm_match dispute_match", by=bo)
        self._aim("accept_challenge decline_challenge", by=ada, matches=challenge)
        self._aim("offer_wager withdraw_wager send_log", by=bo, matches=open_)
        self._aim("offer_wager", body={"cards": {"ada": "058", "bo": "056"}})
        self._aim("send_logs", by=ada, body={"logs": [{"match": open_, "log": win("ada", "bo")}]})
        self._aim("enter_result", body={"wins": {"ada": 1, "bo": 0}, "reason": "On paper."})
        self._aim("read_match void_match preview_void preview_result", matches=wagered)
        on_paper = shop.match(olive, ada, self.di, league="cycling")
        olive.slip(on_paper, {ada: 1, self.di: 0})
        self._aim("note_plants", by=ada, matches=on_paper)
        self._aim("accept_results", body={"matches": [reported]})

    def _night(self, players=None, **settings):
        return Night(self.shop, self.olive, self.players if players is None else players, league=LEAGUE, **settings)

    def _events(self):
        tables = (["ada", "bo"], ["cy", "di"])
        closed = self._night(format="single_elimination")
        closed.play_out()
        closed.post("close/")
        running, previewed, played, planned = (self._night(rounds=3, round_minutes=30) for _ in range(4))
        table = running.pair(*tables)["tables"][0]
        previewed.pair(["ada", "cy"], ["bo", "di"], publish=False)
        played.play()
        planned.admit(*self.players, check_in=True)
        self.parts |= {"events": running.id, "rounds": 1, "pairings": table["id"], "entries": "di"}
        self._aim("change_event delete_event start_event pair_round admit_players change_entry", events=planned.id)
        self._aim("drop_no_shows restore_no_shows register", events=planned.id)
        self._aim("discard_round swap_players publish_round", events=previewed.id)
        self._aim("reopen_event read_bracket read_event_standings export_event_results", events=closed.id)
        self._aim("close_event", events=played.id)
        self._aim("seed_final", events=self._night([]).id, body={"size": 2})
        self._aim("strike_event rescore_event", events=played.id)
        self._aim("add_table", events=self._with_latecomers().id)
        added = self._with_latecomers().post("rounds/1/tables/", players=["ada", "bo"])
        self._aim("remove_table", pairings=added["id"])

    def _with_latecomers(self):
        night = self._night([self.cy, self.di], rounds=3)
        night.pair()
        night.admit(self.ada, self.bo)
        return night

    def _gardens(self):
        self.shop.league(self.olive, self.players, "gardens", game="plantopia")
        night = Night(self.shop, self.olive, self.players, league="gardens", format="table_schedule", rounds=2)
        [table] = night.pair()["tables"]
        log = self.shop.replayed(self.ada, table["match"], in_order(*self.players))
        self._aim("read_schedule", events=night.id)
        self.gardens = {"leagues": "gardens", "editions": "plantopia-classic", "events": night.id}
        self.gardens |= {"pairings": table["id"], "matches": table["match"], "logs": log["id"]}

    def _live_tables(self):
        shop, ada, bo = self.shop, self.ada, self.bo
        shop.league(self.olive, [ada, bo], "live", spectators=True)
        playing, waiting, claimed = (
            LiveMatch(shop.match(self.olive, ada, bo, league="live"), ada, bo) for _ in range(3)
        )
        with time_machine.travel(timezone.now() - timedelta(minutes=5)):
            waiting.post(ada)
            claimed.post(ada)
        claimed.post(ada, "claim")
        playing.sit().answer(ada)
        self._aim(
            "read_table take_back_move concede_match ask_for_time withdraw_time_request", by=ada, matches=playing.id
        )
        self._aim("make_move", by=bo, matches=playing.id)
        [watched] = Night(shop, self.olive, [ada, bo], league="live", rounds=1).pair()["tables"]
        self._aim("feature_table unfeature_table", pairings=watched["id"])
        self._aim("sit_down get_up claim_match", by=ada, matches=waiting.id)
        self._aim("rule_on_claim", matches=claimed.id)
        fern = shop.person("fern")
        fern.enter(dict.fromkeys(("001", "002", "003", "004", "005"), 1))
        played, short = (shop.match(fern, fern, bo, league=None, cycle=True) for _ in range(2))
        LiveMatch(played, fern, bo).sit().play()
        self._aim("ask_rematch", by=fern, matches=played)
        self._aim("reset_to_play", by=fern, matches=short)
        self._aim("make_move", body={"prompt": playing.prompt(bo)["id"], "choices": playing.prompt(bo)["options"][:5]})

    def _practice(self):
        fresh, begun, over = (self.olive.post("practice/", {"game": "plantalea"}) for _ in range(3))
        move = {"prompt": fresh["prompt"]["id"], "choices": fresh["prompt"]["options"][:5]}
        self.olive.post(f"practice/{begun['id']}/moves/", move)
        self.olive.post(f"practice/{over['id']}/play/concede/")
        self.parts["practice"] = fresh["id"]
        self._aim("make_practice_move", body=move)
        self._aim("take_back_practice_move", practice=begun["id"])
        self._aim("export_practice", practice=over["id"])
        self._aim("read_practice_review", practice=over["id"])

    def _lineups(self):
        self.parts["lineups"] = self.olive.post("lineups/", {"plants": ["001", "002", "003", "004", "005"]})["id"]

    def _printed_cards(self):
        self.olive.post("editions/", form={"slug": "printed", "game": "plantalea", "file": BLANK_FILE})
        self.shop.league(self.olive, self.players, "printed", edition="printed")
        self.ada.post("leagues/printed/proposals/", {"number": "012", "values": scores(50)})
        waiting = {"proposals": self.olive.get("leagues/printed/values/")["ready"]}
        self._aim("list_own_proposals propose_values withdraw_proposal", by=self.ada, leagues="printed")
        self._aim("read_value_grid decide_card", leagues="printed")
        self._aim("accept_proposals decline_proposals", leagues="printed", body=waiting)
        self.shop.league(self.cy, [], "borrowed", edition="printed")
        self._aim("copy_league_edition", by=self.cy, leagues="borrowed")

    def _dated_rounds(self):
        olive, ada, bo = self.olive, self.ada, self.bo
        for slug in ("weekly", "ladder"):
            self.shop.league(olive, self.players, slug, venues=["The shop"])
        olive.post("leagues/ladder/divisions/", {"divisions": 2})
        self._aim("read_divisions draw_divisions change_divisions", leagues="ladder")
        event = Night(self.shop, olive, [ada, bo], league="weekly", format="double_round_robin", round_days=30)
        [table] = event.pair()["tables"]
        event.post("entries/ada/away/", round=2)
        soon, later = ((timezone.now() + timedelta(days=days)).strftime("%Y-%m-%dT19:00") for days in (2, 40))
        proposed = bo.post(f"matches/{table['match']}/arrangement/propose/", {"times": [soon]})["proposal"]["id"]
        self.parts["away"] = 2
        self._aim("read_round_dates read_absences declare_absence withdraw_absence", events=event.id, entries="ada")
        self._aim("declare_absence", body={"round": 1})
        self._aim("read_overview", leagues="weekly")
        self._aim("extend_match extend_round", events=event.id, matches=table["match"], body={"due_at": later})
        arranging = "read_arrangement propose_times accept_times cancel_arrangement send_note"
        self._aim(arranging, by=ada, matches=table["match"])
        self._aim("propose_times", body={"times": [soon], "place": "The shop", "note": "After work?"})
        self._aim("accept_times", body={"proposal": proposed, "times": [soon]})
        self._aim("export_own_calendar", query={"key": ada.post("me/calendar/")["calendar"].rpartition("=")[2]})

    def _real_values(self):
        people = ["ada", "bo", "CY", "olive", "eve", self.parts["guests"]]
        aimed = [self.gardens, *(target.parts for target in self.targets.values())]
        real = {word: list(dict.fromkeys(parts[word] for parts in aimed if word in parts)) for word in self.parts}
        real |= dict.fromkeys(("player", "to", "from", "into", "conceded", "username"), people)
        real |= dict.fromkeys(("players", "apart_from", "members", "entries", "collections"), people)
        real |= {"league": real["leagues"], "edition": ["sample", *real["editions"]], "event": real["events"]}
        real |= {"match": real["matches"], "game": ["plantalea", "plantopia"], "mode": ["standard", "add"]}
        real |= {"number": ["012", "071", "087"], "best_of": [1, 3], "cut_best_of": [1, 3], "floor": ["1/3", "0.33"]}
        real |= {"starts_at": ["2027-03-28T01:30", "2199-12-31T23:59-23:59"], "time_zone": ["Pacific/Apia", "UTC"]}
        real |= {"due_at": real["starts_at"], "times": real["starts_at"], "skip_dates": ["0001-01-01", "9999-12-31"]}
        real |= {"format": list(FORMATS), "preset": list(PRESETS), "tiebreaks": list(TIEBREAKS)}
        return real
