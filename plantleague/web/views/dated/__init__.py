"""Leagues that are played during the week."""

from plantleague.web.pages import pages_in
from plantleague.web.views.dated import absences, arranging, deadlines, divisions, overview, starting

PAGES = pages_in(absences, arranging, deadlines, divisions, overview, starting)
