"""The computer's reasons, for a player who is practising. Each stands beside the picks that it suggests."""

from engine.plantopia.live.advice import Why
from engine.wording import listed
from plantleague.web.games.plantopia_table.picks import Question

TIPS: dict[Why, str] = {
    "strong_power": "The suggested power gives the most over a game, but any will do.",
    "good_start": "Keep it. You hold Babies to plant, and a Treevolved card that one of them can become.",
    "poor_start": "Redraw. A good start has two Babies, and a Treevolved card of the same family as one.",
    "ends_ahead": "The suggested card is your fourth Treevolved plant. It ends the game, with you likely ahead.",
    "treevolves": "Treevolve now. Treevolved plants score the most, and four of them end the game.",
    "baby_for_treevolved": "Plant the suggested Baby. Once it has grown, a Treevolved card of yours can replace it.",
    "new_baby": "Plant the suggested Baby. The weather can then grow it for free.",
    "more_cards": "Draw. Nothing that you can plant or grow now is worth as much as a better hand.",
    "extra_action": "Use your power. Another action is worth more than the cards that it costs.",
    "readies_treevolving": "Grow the suggested Baby. It reaches the level that a Treevolved card of yours needs.",
    "growth_pays": "Grow the suggested plant. Each level adds to its points.",
    "not_worthwhile": "Turn this down. It would not leave you better off.",
    "least_loss": "Give up the suggested Baby. You lose the least by it.",
    "least_useful": "Pay with what is suggested. It is of the least use to your garden.",
    "most_useful": "Keep what is suggested. It suits your garden best.",
    "suits_plants": "Take the suggested kind. It suits your plants best.",
    "best_growth": "The suggested card is likely to do the most for your garden.",
    "nothing_grows": "You have no plant that can grow, so any card will do.",
    "grows_now": "Add what is suggested. The growth is worth more now than the card is later.",
    "save_bonus": "Keep your Bonus Weather. It is likely to be worth more later.",
}
_DISCARDING = "Discard what is suggested. The rest suit your garden best."
_NO_HURRY = "Treevolving can wait: it gives up a Baby's points."


def tip_of(question: Question, reason: Why) -> str:
    """It names the suggested cards, which can be a long way down a hand."""
    faces = [(pick.face.card, pick.suggested) for pick in question.cards if pick.face and not pick.why_not]
    names = [card.name for card, suggested in faces if suggested]
    could_treevolve = any(card.stage == "treevolved" for card, _ in faces)
    sentences = (
        _DISCARDING if question.discarding else TIPS[reason],
        _NO_HURRY * (could_treevolve and reason in ("baby_for_treevolved", "new_baby")),
        f"Suggested: {listed(names)}." * bool(names),
    )
    return " ".join(filter(None, sentences))
