"""`plantleague worker`: replay logs and rank tables, on Celery."""

import click

from plantleague.cli.startup import require_broker, service


@click.command("worker")
@click.option("--concurrency", default=1, show_default=True, type=click.IntRange(1), help="Processes.")
@click.option("--sweep/--no-sweep", default=True, help="Turn the sweep off where `plantleague beat` runs.")
@click.option("--check", is_flag=True, help="Only check that some worker has swept in the last minute.")
def command(concurrency: int, sweep: bool, check: bool) -> None:
    """Run a Celery worker, and the sweep that finds missed work."""
    with service():
        require_broker()
        from plantleague.worker.tasks import app, swept_lately

        if check:
            if not swept_lately():
                raise click.ClickException("No worker has swept in the last minute.")
            return
        quiet = ["--loglevel=WARNING", "--without-gossip", "--without-mingle", "--without-heartbeat"]
        app.worker_main(["worker", f"--concurrency={concurrency}", *quiet, *(["--beat"] if sweep else [])])
