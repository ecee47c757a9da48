"""Requests for a race to make."""


def asks(person, path, body=None, *, method="POST", **options):
    """A request that is made later, and gives `ok` or its refusal's code."""

    def ask():
        answer = person.request(method, path, body, **options)
        return "ok" if answer.status_code < 300 else answer.json()["code"]

    return ask
