from django.urls import include, path
from django.views.generic import RedirectView

from plantleague import health
from plantleague.api import problems

urlpatterns = [
    path("", RedirectView.as_view(url="/api/v1/docs/")),
    path("healthz", health.alive),
    path("api/v1/", include("plantleague.api.urls")),
]

handler400 = problems.bad_request
handler404 = problems.not_found
handler500 = problems.server_error
