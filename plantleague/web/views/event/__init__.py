"""An event: planning it, and showing it to the room."""

from plantleague.web.pages import pages_in
from plantleague.web.views.event import setup, showing, standalone

PAGES = pages_in(setup, showing, standalone)
