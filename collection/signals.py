"""What the packages above this one may want to hear of. Each is sent inside the change's transaction."""

from django.dispatch import Signal

cards_moved = Signal()
"""Outside any match, the collections of `player_ids` changed. Their locks are held."""

values_filled = Signal()
"""An edition had values typed in."""
