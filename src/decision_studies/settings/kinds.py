"""Things with options: `{kind: thompson, prior: [2, 2]}`, or the bare name `thompson`.

A family of kinds is a subclass of `Kind`, such as `Policy`, and each descendant that sets `kind` is a member.
A scenario takes a list of them as `Labelled[Policy]`.
"""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import BeforeValidator, GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from decision_studies.settings.base import Settings
from decision_studies.settings.errors import KIND_TAG, Mistake, quote, refuse_above, refuse_repeats, unknown
from decision_studies.settings.values import Many, to_list

MOST_ITEMS = 200
LONGEST_DEFAULT_LABEL = 48


class Kind(Settings):
    kind: str
    label: str = ""
    """Its name in tables and figures. The default is the kind, plus whatever tells it from its siblings."""

    not_simulated: ClassVar[tuple[str, ...]] = ("label",)


Family = TypeVar("Family", bound=Kind)


def kinds_of(family: type[Family]) -> dict[str, type[Family]]:
    """Its members by name, in the order in which they are defined."""
    name = family.model_fields["kind"]
    members = {} if name.is_required() else {name.default: family}
    for child in family.__subclasses__():
        for kind, member in kinds_of(child).items():
            members.setdefault(kind, member)  # a subclass that keeps its parent's name does not replace it
    return members


class _ByKind:
    """Chooses a family's member by the `kind` key."""

    def __get_pydantic_core_schema__(self, family: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        classes = kinds_of(family)

        def spell_out(given: object) -> dict[str, Any]:
            options = _options(given)
            if "kind" not in options:
                raise Mistake(f"needs a kind, one of {', '.join(classes)}; got {quote(given)}")
            if options["kind"] not in list(classes):
                raise Mistake(unknown("kind", options["kind"], classes))
            return options

        choices = {KIND_TAG + name: handler.generate_schema(cls) for name, cls in classes.items()}
        chosen = core_schema.tagged_union_schema(choices, lambda options: KIND_TAG + options["kind"])
        return core_schema.no_info_before_validator_function(spell_out, chosen)

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> Any:
        names = [tag.removeprefix(KIND_TAG) for tag in schema["schema"]["choices"]]
        return {"anyOf": [{"enum": names}, *handler(schema)["oneOf"]]}


def _options(given: object) -> dict[str, Any]:
    if isinstance(given, Kind):
        if "kind" not in type(given).__annotations__:
            raise Mistake(f"{type(given).__name__} needs a `kind` of its own; {quote(given.kind)} is taken")
        return {key: getattr(given, key) for key in ["kind", *sorted(given.model_fields_set)]}
    return dict(given) if isinstance(given, Mapping) else {"kind": given}


def _spelling(value: Any) -> str:
    """One spelling for a value, whether it came from YAML as text or from Python as a number."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {_spelling(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_spelling, value)) + "]"
    if str(value).lower() in ("true", "false"):
        return str(value).lower()
    try:
        return f"{float(value):.12g}"
    except (TypeError, ValueError, OverflowError):
        return str(value) if str(value)[0:1].isdigit() else PurePath(str(value)).name


def _default_label(item: dict[str, Any], siblings: list[dict[str, Any]]) -> str:
    """The kind and the options that differ. Parameters stand by name, so a sweep keeps the label."""
    differences = [
        f"{key}={_spelling(value)}"
        for key, value in item.items()
        if key != "label" and any(_spelling(other.get(key)) != _spelling(value) for other in siblings)
    ]
    label = " ".join([str(item.get("kind")), *differences])
    if len(label) > LONGEST_DEFAULT_LABEL:
        return f"{item.get('kind')} {siblings.index(item) + 1}"
    return label


def _with_labels(given: object) -> list[dict[str, Any]]:
    items = [_options(item) for item in to_list(given)]
    refuse_above(MOST_ITEMS, len(items), "items")
    labels = [
        item.get("label") or _default_label(item, [s for s in items if s.get("kind") == item.get("kind")])
        for item in items
    ]
    if all("kind" in item for item in items):
        refuse_repeats(map(str, labels), "{count} items are called {name}; give each its own label")
    return [
        item | {"label": label} if "kind" in item else item for item, label in zip(items, labels, strict=True)
    ]


Labelled = Annotated[Many[Annotated[Family, _ByKind()]], BeforeValidator(_with_labels)]
