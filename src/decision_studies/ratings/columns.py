"""Which columns of a survey hold ratings, and which option each is about."""

import re
from collections.abc import Iterable

from decision_studies.inputs.cells import PLAIN_PUNCTUATION, as_text, comparable
from decision_studies.inputs.table import Table
from decision_studies.settings.errors import Mistake, quote

NAME_THE_COLUMNS = (
    "If this column holds no ratings, set `columns`: to those that do, or to {option: …, rating: …} "
    "if each row is one rating"
)
_FORM_FIELD = re.compile(r"timestamp|(start|completion) time|e-?mail( address)?")
_EXPORT_STARTS = re.compile(r"start ?(date|time)")
# What Qualtrics, SurveyMonkey and Microsoft Forms record of each respondent.
_EXPORT_FIELD = re.compile(
    r"(start|end|recorded|completion|last modified) ?(date|time)|(respondent|response|collector)? ?id"
    r"|status|ip ?address|progress|duration \(in seconds\)|finished"
    r"|(recipient ?)?((first|last) ?name|email( address)?)"
    r"|name|external ?reference|location ?(latitude|longitude)|distribution ?channel|(user ?)?language"
    r"|custom data \d+|total points|quiz feedback|q_\w+"
)
_IDENTIFIER = re.compile(r"(?i:#|no\.?|index|respondent|(.*[ _])?id)|.*[a-z]I[Dd]")


def all_columns(table: Table) -> dict[str, str]:
    """All but the blank ones and a form's own fields. Row numbers could pass for ratings."""
    if unnamed := table.unnamed_columns:
        raise Mistake(f"{table.name}: column {unnamed[0]} has no heading. {NAME_THE_COLUMNS}")
    if len(questions := list(table.header.questions)) > 1:
        raise Mistake(f"{table.name} has several questions, {quote(questions)}; name one in `columns`")
    is_export = any(_EXPORT_STARTS.fullmatch(comparable(name)) for name in table.columns)
    headings = [
        name
        for name in table.columns
        if not (is_export and _EXPORT_FIELD.fullmatch(comparable(name)))
        and not (_FORM_FIELD.fullmatch(comparable(name)) and not table.is_numeric(name))
        and not table.is_blank(table.position(name))
    ]
    if not headings:
        raise Mistake(f"{table.name} has no column of ratings")
    counts_rows = len(table) >= 5 and table.cells(headings[0]) == [str(row + 1) for row in range(len(table))]
    for name in headings:
        if _IDENTIFIER.fullmatch(name) or (counts_rows and name == headings[0]):
            raise Mistake(f"{table.name}: column {quote(name)} looks like an ID. {NAME_THE_COLUMNS}")
    return {name: name for name in headings}


def named_columns(table: Table, columns: list[str]) -> dict[str, str]:
    """From each option's name to its column's heading."""
    headings: dict[str, str] = {}
    for column in map(as_text, columns):
        for option, heading in _picked(table, column):
            if option in headings:
                raise Mistake(f"{table.name}: two columns give the option {quote(option)}")
            headings[option] = heading
    return headings


def _picked(table: Table, column: str) -> list[tuple[str, str]]:
    """A question picks all its items."""
    header = table.header
    if column in header.names:
        return [(column, column)]
    if questions := _matches(column, header.questions):
        return [(item, header.names[at]) for each in questions for item, at in header.questions[each].items()]
    return matching(table, column) if "*" in column else [(column, column)]


def matching(table: Table, pattern: str) -> list[tuple[str, str]]:
    """What `*` stands for in each column that has a matching name, and that column's heading."""
    found = []
    for position, heading in enumerate(table.header.names):
        if matches := _matches(pattern, filter(None, [heading, *table.header.other_names.get(position, [])])):
            found.append((next(iter(matches.values())) or heading, heading))
    if not found:
        raise Mistake(f"{table.name}: no column matches {quote(pattern)}; it has {quote(table.columns)}")
    return found


def _matches(pattern: str, names: Iterable[str]) -> dict[str, str]:
    """Each name that matches, with what `*` stands for in it."""
    if pattern.count("*") > 3:
        raise Mistake(f"a pattern takes at most three *; got {quote(pattern)}")
    # A no-break space saved in an old encoding arrives as some other letter, and must not hide a column.
    parts = [
        re.escape(part.translate(PLAIN_PUNCTUATION)).replace(r"\ ", r"[^!-~]") for part in pattern.split("*")
    ]
    matcher = re.compile("(.*)".join(parts), re.IGNORECASE)
    found = {name: matcher.fullmatch(name.translate(PLAIN_PUNCTUATION)) for name in names}
    return {
        name: as_text(" ".join(name[slice(*span)] for span in match.regs[1:]))
        for name, match in found.items()
        if match
    }
