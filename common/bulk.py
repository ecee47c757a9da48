"""Writing many rows with one statement."""

from collections.abc import Collection
from typing import Any, cast

from django.db import connections, models, router


def update_all(rows: Collection[models.Model], *field_names: str) -> None:
    """Save these fields of rows of one model.

    Django's `bulk_update` builds a CASE expression for each field and row, which takes longer than
    replaying the match that the row belongs to.
    """
    if not rows:
        return
    model = type(next(iter(rows)))
    connection = connections[router.db_for_write(model)]
    quote = connection.ops.quote_name
    fields = [cast("models.Field[Any, Any]", model._meta.get_field(name)) for name in field_names]
    assignments = ", ".join(f"{quote(str(field.column))} = %s" for field in fields)
    values = [
        [*(field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields), row.pk]
        for row in rows
    ]
    statement = f"UPDATE {quote(model._meta.db_table)} SET {assignments} WHERE id = %s"
    with connection.cursor() as cursor:
        cursor.executemany(statement, values)
