"""What needs an organiser in dated rounds."""

from matches.cases import Actor
from plantleague.access.lookups import league_for
from plantleague.access.permissions import require_staff
from plantleague.read_models.dated.overview import Overview, overview_of


def read_overview(actor: Actor, slug: str) -> Overview:
    """What needs staff in every dated event and division

    A match of a round that has not begun is listed only once something has happened in it.
    """
    return overview_of(league_for(actor, slug, require_staff))
