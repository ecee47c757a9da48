from collections import defaultdict

from django.urls import path, register_converter
from django.urls.converters import IntConverter
from django.views.generic import TemplateView

import plantleague.api.routes  # noqa: F401
from plantleague.api.openapi import schema_view
from plantleague.api.operations import OPERATIONS, Operation
from plantleague.api.views import view_for


class IdConverter(IntConverter):
    # Bounded, because a database refuses to look for a number larger than its own.
    regex = "[0-9]{1,15}"


register_converter(IdConverter, "id")

_by_path: dict[str, list[Operation]] = defaultdict(list)
for _operation in OPERATIONS:
    _by_path[_operation.path].append(_operation)

urlpatterns = [
    path("schema/", schema_view),
    path("docs/", TemplateView.as_view(template_name="api/reference.html")),
    *(path(pattern, view_for(operations)) for pattern, operations in _by_path.items()),
]
