"""Turns a queryset into SQL once, for the paths that a whole room takes at the same moment.

Django spends several times as long writing a query as the database spends running it. This keeps
the SQL and the way to read its rows. It caches no data.

This is the one module that uses Django's private APIs. Use it only for a query that pays in
`make bench ARGS=queries`. `tests/core/test_compiled.py` compares each one with its plain queryset.
"""

import dis
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, cached_property
from inspect import Parameter, signature
from typing import Any, ClassVar, Generic, NoReturn, ParamSpec, TypeVar, cast
from uuid import UUID
from weakref import WeakSet

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import query
from django.db.transaction import TransactionManagementError

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
FIELDS: dict[type, type["models.Field[Any, Any]"]] = {
    UUID: models.UUIDField,
    int: models.BigIntegerField,
    str: models.CharField,
    datetime: models.DateTimeField,
}


class Slot(models.Expression):
    """Marks the place of one argument among the parameters of the SQL."""

    def __init__(self, place: int, output_field: "models.Field[Any, Any]") -> None:
        super().__init__(output_field)
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class _Argument:
    """Stands in for an argument while the function runs. It can only be passed to a lookup."""

    def __init__(self, name: str, slot: Slot) -> None:
        self._name, self._slot = name, slot

    def resolve_expression(self, *arguments: object, **named: object) -> Slot:
        return self._slot

    def _refuse(self, *arguments: object) -> NoReturn:
        raise TypeError(
            f"A compiled query cannot test or convert its argument `{self._name}`, because the "
            "function runs only once. Pass it straight to a lookup, or use a plain queryset."
        )

    __bool__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __hash__ = __str__ = __repr__ = __format__ = __len__ = __contains__ = __index__ = _refuse


class compiled(Generic[Arguments, Row]):
    """Decorates a function that returns a queryset, so that calling it returns that query's rows.

    The function runs only once, with a stand-in for each argument, so it must pass each one
    straight to a lookup. Anything else, such as branching on it, raises `TypeError`. The rows can
    be models, with `select_related`, or a `values_list`.
    """

    every: ClassVar[WeakSet["compiled[..., Any]"]] = WeakSet()

    def __init__(self, make: Callable[Arguments, models.QuerySet[Any, Row]]) -> None:
        self.queryset = make  # The plain query, for the tests and the benchmark to compare with.
        self.name = f"{make.__module__}.{make.__name__}"
        self.every.add(self)

    def __call__(self, *arguments: Arguments.args, **named: Arguments.kwargs) -> list[Row]:
        values = signature(self.queryset).bind(*arguments, **named).args if named else arguments
        if None in values:  # A queryset would ask for IS NULL, and this SQL would match nothing.
            raise TypeError(f"The compiled query {self.name} cannot take None.")
        return self._plan.run(values)

    def first(self, *arguments: Arguments.args, **named: Arguments.kwargs) -> Row | None:
        return next(iter(self(*arguments, **named)), None)

    def get(self, *arguments: Arguments.args, **named: Arguments.kwargs) -> Row:
        if rows := self(*arguments, **named):
            return rows[0]
        raise self._plan.model.DoesNotExist

    @cached_property
    def _plan(self) -> "_Plan":
        parameters = signature(self.queryset).parameters.values()
        stand_ins = [
            _Argument(each.name, Slot(at, _field_for(each))) for at, each in enumerate(parameters)
        ]
        plan = _Plan(cast(Any, self.queryset)(*stand_ins))
        used = {each.place for each in plan.parameters if isinstance(each, Slot)}
        if unused := [each.name for at, each in enumerate(parameters) if at not in used]:
            raise TypeError(f"The compiled query {self.name} passes `{unused[0]}` to no lookup.")
        # No stand-in can notice `is` or `isinstance`, but the function's own bytecode shows them.
        if any("_IF_" in each.opname for each in dis.get_instructions(self.queryset)):
            raise TypeError(f"The compiled query {self.name} cannot branch: it runs only once.")
        return plan


def _field_for(parameter: Parameter) -> "models.Field[Any, Any]":
    if parameter.annotation not in FIELDS:
        kinds = ", ".join(each.__name__ for each in FIELDS)
        raise TypeError(f"A compiled query's argument `{parameter.name}` must be one of: {kinds}.")
    return FIELDS[parameter.annotation]()


def insert(row: models.Model, *more: models.Model, unless_there: bool = False) -> bool:
    """Insert rows of one model, sending no signal. A key that the database makes is not read back.

    With `unless_there`, a row that a unique constraint refuses is left out. Return whether all went
    in.
    """
    meta, rows = row._meta, (row, *more)
    names = tuple(each.name for each in meta.concrete_fields if each is not meta.auto_field)
    sql = _insert_sql(type(row), names, len(rows)) + " ON CONFLICT DO NOTHING" * unless_there
    values = [value for each in rows for value in _values(each, names, is_new=True)]
    inserted = _write(sql, values)
    for each in rows:
        each._state.adding, each._state.db = False, DEFAULT_DB_ALIAS
    return inserted == len(rows)


def update(row: models.Model, *names: str, **only_if: int) -> bool:
    """Update these fields of the row, sending no signal, and return whether it was found.

    With `only_if`, the stored row must also have those numbers.
    """
    values = _values(row, (*names, row._meta.pk.name), is_new=False)
    return bool(_write(_update_sql(type(row), names, tuple(only_if)), [*values, *only_if.values()]))


def delete(row: models.Model) -> None:
    """Delete a row that no other points at, sending no signal."""
    meta = row._meta
    sql = f'DELETE FROM "{meta.db_table}" WHERE "{meta.pk.column}" = %s'
    _write(sql, _values(row, [meta.pk.name], is_new=False))


def preload(row: models.Model, relation: str, rows: list[Any]) -> None:
    """Make these the rows that point at this one by `relation`, as prefetching them would."""
    manager = getattr(row, relation)
    loaded = vars(row).setdefault("_prefetched_objects_cache", {})
    loaded.pop(relation, None)
    queryset = loaded[relation] = manager.get_queryset()
    queryset._result_cache, queryset._prefetch_done = rows, True
    for each in rows:
        manager.field.set_cached_value(each, row)


def _write(sql: str, values: Sequence[Any]) -> int:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, values)
        return int(cursor.rowcount)


def _values(row: models.Model, names: Sequence[str], *, is_new: bool) -> list[Any]:
    connection, fields = connections[DEFAULT_DB_ALIAS], _fields(type(row), names)
    return [each.get_db_prep_save(each.pre_save(row, is_new), connection) for each in fields]


def _fields(model: type[models.Model], names: Sequence[str]) -> list[Any]:
    return [model._meta.get_field(name) for name in names]


@cache
def _insert_sql(model: type[models.Model], names: tuple[str, ...], rows: int) -> str:
    columns = ", ".join(f'"{each.column}"' for each in _fields(model, names))
    slots = ", ".join([f"({', '.join(['%s'] * len(names))})"] * rows)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES {slots}'


@cache
def _update_sql(model: type[models.Model], names: tuple[str, ...], tested: tuple[str, ...]) -> str:
    changes = ", ".join(f'"{each.column}" = %s' for each in _fields(model, names))
    keys = _fields(model, (model._meta.pk.name, *tested))
    tests = " AND ".join(f'"{each.column}" = %s' for each in keys)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {tests}'


class _Plan:
    def __init__(self, queryset: Any) -> None:
        self.model, self.locks = queryset.model, queryset.query.select_for_update
        self.compiler = compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        columns = [each[0] for each in compiler.select[: compiler.col_count]]
        self.converters = compiler.get_converters(columns)
        self.read: Callable[[Sequence[Any]], Any] = tuple
        if queryset._iterable_class is query.ModelIterable:
            assert not compiler.annotation_col_map, "Annotate a values_list instead."
            own = compiler.klass_info["select_fields"]
            self.names, self.own = [columns[at].target.attname for at in own], len(own)
            self.related = cast(Any, query).get_related_populators(
                compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
            )
            self.read = self._model

    def run(self, arguments: Sequence[object]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        if self.locks and not connection.in_atomic_block:
            raise TransactionManagementError("A lock needs a transaction.")
        values = [
            each.output_field.get_db_prep_value(arguments[each.place], connection)
            if isinstance(each, Slot)
            else each
            for each in self.parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, values)
            rows = cursor.fetchall()
        if self.converters:
            rows = self.compiler.apply_converters(rows, self.converters)
        return list(map(self.read, rows))

    def _model(self, row: Sequence[Any]) -> models.Model:
        instance: models.Model = self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[: self.own])
        for each in self.related:
            each.populate(row, instance)
        return instance
