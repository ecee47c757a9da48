"""Queries that are compiled once, for the path that every match takes.

Django takes several times longer to turn a small queryset into SQL than the database takes to answer it.
"""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from django.db import connection, models
from django.db.backends.base.base import BaseDatabaseWrapper


class Slot(models.Expression):
    """Stands in a queryset for a value that each run gives by name."""

    def __init__(self, name: str, kind: "type[models.Field[Any, Any]]" = models.BigIntegerField) -> None:
        super().__init__(output_field=kind())
        self.name = name

    def as_sql(self, compiler: Any, connection: BaseDatabaseWrapper) -> tuple[str, list[Any]]:
        return "%s", [self]

    def filled(self, value: Any) -> Any:
        return self.output_field.get_db_prep_value(value, connection)


class _Ids(Slot):
    def filled(self, value: Collection[int]) -> str:
        listed = ",".join(map(str, value))
        return f"[{listed}]" if connection.vendor == "sqlite" else f"{{{listed}}}"


class Among(models.Func):
    """A filter: the column is one of the ids that each run gives under this name."""

    template = "%(expressions)s::bigint[])"
    arg_joiner = " = ANY("
    output_field = models.BooleanField()

    def __init__(self, column: str, name: str) -> None:
        super().__init__(models.F(column), _Ids(name))

    def as_sqlite(self, compiler: Any, connection: BaseDatabaseWrapper, **_: Any) -> Any:
        joiner = " IN (SELECT value FROM json_each("
        return self.as_sql(compiler, connection, template="%(expressions)s))", arg_joiner=joiner)


class _Compiled(NamedTuple):
    sql: str
    parameters: tuple[Any, ...]
    convert: Callable[[list[Any]], list[Any]]


class Prepared:
    """A queryset with slots. It may annotate, but not `select_related` or defer."""

    def __init__(self, queryset: "models.QuerySet[Any, Any]") -> None:
        self._queryset = queryset
        self._compiled: _Compiled | None = None

    def rows(self, **values: Any) -> list[Any]:
        sql, parameters, convert = self._compiled or self._compile()
        if any(isinstance(each, _Ids) and not values[each.name] for each in parameters):
            return []
        filled = [each.filled(values[each.name]) if isinstance(each, Slot) else each for each in parameters]
        with connection.cursor() as cursor:
            cursor.execute(sql, filled)
            return convert(cursor.fetchall())

    def instances(self, **values: Any) -> list[Any]:
        model = self._queryset.model
        names = [field.attname for field in model._meta.concrete_fields]
        found = []
        for row in self.rows(**values):
            instance = model.from_db(connection.alias, names, row[: len(names)])
            vars(instance).update(zip(self._queryset.query.annotation_select, row[len(names) :], strict=True))
            found.append(instance)
        return found

    def _compile(self) -> _Compiled:
        compiler = self._queryset.all().query.get_compiler(connection=connection)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])

        def convert(rows: list[Any]) -> list[Any]:
            return list(compiler.apply_converters(rows, converters)) if converters else rows

        self._compiled = _Compiled(sql, tuple(parameters), convert)
        return self._compiled
