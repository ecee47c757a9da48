from django.apps import AppConfig


class CollectionConfig(AppConfig):
    # A package called `collections` would hide Python's own module.
    name = "collection"
    label = "collections"
