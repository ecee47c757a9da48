"""The site owner's copy of everything."""

from django.http import HttpResponse

from common.refusals import NotFound
from plantleague.api.operations import download
from plantleague.backups.shelf import latest_backup
from plantleague.permissions import require_administrator
from plantleague.web.pages import page
from plantleague.web.visits import Visit


@page("backups/latest/download/")
def backup_download(visit: Visit) -> HttpResponse:
    require_administrator(visit.call.actor)
    if (latest := latest_backup()) is None:
        raise NotFound("no_backup", "There is no backup yet. Closing a night writes one.")
    return visit.file(download(latest.path.read_bytes(), latest.path.name))
