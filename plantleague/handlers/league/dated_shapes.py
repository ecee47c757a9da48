"""A league's settings for rounds that last days."""

from typing import Annotated

from msgspec import Meta

from leagues.models import League

Venue = Annotated[
    str, Meta(max_length=80, pattern=r"^(?=.*\S)[^\x00-\x1f\x7f]*(?!\n)$", description="one line of text")
]
Venues = Annotated[list[Venue], Meta(max_length=30, description="Where its players meet.", examples=[["The shop"]])]
Unplayed = Annotated[League.Unplayed, Meta(description="What becomes of a dated match that misses its deadline.")]
GraceHours = Annotated[int, Meta(ge=0, le=168, description="After a deadline, in which a match can still be reported.")]
AwayRounds = Annotated[int, Meta(ge=0, le=100, description="How many rounds of an event a player may be away for.")]
DropAfter = Annotated[int, Meta(ge=1, le=100, description="This many no-shows in an event drop a player from it.")]
