"""How a command says that it cannot use a file."""

import click

from common.refusals import Refusal

UNREADABLE = 2


class Unreadable(click.ClickException):
    exit_code = UNREADABLE


def causes_of(refusal: Refusal) -> list[str]:
    """Its message tells of the first bad line already."""
    return [refusal.message, *(f"Line {error['line']}: {error['message']}" for error in refusal.errors[1:])]
