"""Which scenarios show their main figure and table at first, so that the page stays a readable length."""

from decision_studies.report.chapters import Chapter, Part, Section

# Heights in pixels at desktop width, as measured in Chromium and rounded up.
MOST_HEIGHT = 35_500
_FIXED = 2400  # the title, the chapters' heads and the record
_CLOSED = 300  # a scenario's heading and finding, and its entry in the opening
_FEATURED = 240  # beside its figure
_CLAIM = 48
_LINE = 25
_CHARACTERS_A_LINE = 100


def fold(chapters: list[Chapter]) -> None:
    """Featured scenarios open first, and then each chapter's first, its second, and so on."""
    places = {id(section): place for chapter in chapters for place, section in enumerate(chapter.sections)}
    sections = [section for chapter in chapters for section in chapter.sections]
    room = MOST_HEIGHT - _FIXED - sum(map(_height_when_closed, sections))
    for section in sorted(sections, key=lambda section: (not section.is_featured, places[id(section)])):
        height = _height_of_opening_it(section)
        section.is_open = height <= room
        room -= height if section.is_open else 0


def _height_when_closed(section: Section) -> int:
    featured = _FEATURED + sum(_height(part) for part in section.main[:1]) if section.is_featured else 0
    return _CLOSED + featured + _CLAIM * len(section.having("published"))


def _height_of_opening_it(section: Section) -> int:
    texts = filter(None, map(section.ticket.settings.get, ["description", "discussion"]))
    prose = [{"role": "text", "text": text} for text in texts]
    return sum(map(_height, [*prose, *section.having("question", "note"), *section.main]))


def _height(part: Part) -> int:
    if part["role"] == "table":
        return 75 + 26 * len(part["rows"])
    if part["role"] in ("figure", "image"):
        return 60 + part.get("height", 500)
    return _LINE * (1 + part["text"].count("\n") + len(part["text"]) // _CHARACTERS_A_LINE)
