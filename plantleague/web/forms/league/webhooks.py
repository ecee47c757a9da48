"""Adding a webhook."""

from django import forms

from plantleague.handlers.league.webhooks import LONGEST_URL, TOPICS
from plantleague.web.forms.base import Form, text


class WebhookForm(Form):
    url = text(
        "Address",
        LONGEST_URL,
        help_text="For Discord, open the channel's settings, then Integrations, make a webhook and copy its URL.",
        autocomplete="off",
        inputmode="url",
        spellcheck="false",
    )
    topics = forms.MultipleChoiceField(
        label="Send only",
        choices={topic: topic.capitalize() for topic in TOPICS},
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="With none ticked, Discord gets all of these, and a program gets every change.",
    )
