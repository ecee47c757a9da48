"""`plantleague administrator`: appoint a site administrator."""

import click

from plantleague.cli.startup import require_data, service


@click.command("administrator")
@click.argument("username")
@click.option("--remove", is_flag=True, help="Take the role away.")
def command(username: str, remove: bool) -> None:
    """Make an existing account a site administrator."""
    with service():
        require_data(current=True)
        from accounts.players import player_named
        from accounts.services import administrator_set

        player = player_named(username)
        administrator_set(player=player, administrator=not remove)
    click.echo(f"{player} is {'no longer' if remove else 'now'} a site administrator.")
