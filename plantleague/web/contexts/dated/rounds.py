"""What an event's pages say of its dates."""

from typing import Any

from leagues.events.progress import Progress
from plantleague.read_models.dated.calendar import event_calendar
from plantleague.read_models.dated.in_hand import has_begun, may_publish_early
from plantleague.read_models.inbox.deadline_words import hold_up_told


def dates_shown(progress: Progress) -> dict[str, Any]:
    """For `dated/next_round.html`."""
    if not progress.event.round_days:
        return {}
    calendar = event_calendar(progress)
    return {
        "calendar": calendar,
        "coming": next((each for each in calendar.rounds if not each.published), None),
        "ahead": [each.number for each in progress.rounds[1:] if not has_begun(each)],
        "held_up": calendar.held_up and hold_up_told(calendar.held_up),
        "may_publish_early": may_publish_early(progress),
    }
