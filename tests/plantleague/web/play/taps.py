"""What an answer costs on Plantopia's page. A browser test holds this count to real taps."""

from plantleague.web.games.plantopia_table import board
from plantleague.web.games.plantopia_table.questions import suggesting
from plantleague.web.games.tables import Sight


def taps_to_answer(view, prompt, edition, choices):
    names = {player: player for player in view["players"]}
    question = board(Sight(view, prompt, edition, names, stopped=False)).shown.question
    wanted = suggesting(question, choices)
    picks = zip((*question.rows, *question.cards), (*wanted.rows, *wanted.cards), strict=True)
    tapped = [pick for pick, marked in picks if marked.suggested and not pick.picked]
    sent = tapped and (question.one_tap or tapped[-1].leads_on)
    return len(tapped) + (not sent)
