"""People who use the pages, without a browser."""

import html
import re

from django.test import Client

from accounts.models import User


class Visitor:
    def __init__(self, person=None):
        self.client = Client()
        if person:
            self.client.force_login(User.objects.get(username=str(person)))

    def get(self, path, **options):
        return self.client.get(path, follow=True, **options)

    def post(self, path, **fields):
        return self.client.post(path, fields, follow=True)

    def submit(self, path, **changes):
        """Send a page's form as it is drawn, with these fields changed."""
        form = self.get(path).context["form"]
        fields = {field.name: field.value() for field in form} | changes
        return self.post(
            path, **{name: value for name, value in fields.items() if value is not None and value is not False}
        )


def words(response):
    """What a page says."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def errors(response):
    return {field: " ".join(messages) for field, messages in response.context["form"].errors.items()}
