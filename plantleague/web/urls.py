from django.urls import path

from plantleague.web.views import account, cards, dated, desk, event, league, lineups, match, play, statistics

PAGES = [
    each
    for subject in (account, cards, dated, desk, event, league, lineups, match, play, statistics)
    for each in subject.PAGES
]

urlpatterns = [path(each.path, each, name=each.view.__name__) for each in PAGES]
