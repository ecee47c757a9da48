"""`plantleague beat`: the sweep's clock, as a process of its own."""

import click

from plantleague.cli.startup import require_broker, service


@click.command("beat")
def command() -> None:
    """Ask the workers to sweep every few seconds."""
    with service():
        require_broker()
        from plantleague.worker.tasks import app

        app.start(["beat", "--loglevel=WARNING"])
