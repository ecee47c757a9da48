from importlib import import_module
from pkgutil import iter_modules

from django.urls import path

import plantleague.api.urls  # noqa: F401  (It registers the `id` converter.)
from plantleague.web import views
from plantleague.web.pages import PAGES

for _module in iter_modules(views.__path__):
    import_module(f"{views.__name__}.{_module.name}")

urlpatterns = [path(each.path, each, name=each.view.__name__) for each in PAGES]
