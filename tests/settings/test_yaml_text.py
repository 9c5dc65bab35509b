import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decision_studies.settings.yaml_text import dump, load

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{i}: &a{i} [*a{i - 1}, *a{i - 1}]\n" for i in range(1, 60))


def test_scalars_stay_as_typed():
    assert load("no: [010, 1e4, yes, 12:30, 'null']\nnull:\n") == {
        "no": ["010", "1e4", "yes", "12:30", "null"],
        "null": None,
    }


def test_aliases_and_merges():
    assert load("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}")["b"] == {"x": "1", "y": "3"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\na: 3", "line 3: the key 'a' is repeated"),
        ("a: [1, 2\nb: 3", "line 2: .* starts on line 1"),
        ("a:\n\tb: 1", "line 2: .*indent with spaces"),
        ("a: &a [*a]", r"line 1: the alias \*a"),
        ("a: 1\n---\nb: 2", "several documents"),
        ("a: " + "[" * 100 + "]" * 100, "nested"),
        (BOMB, "passes the limit"),
    ],
    ids=range(7),
)
def test_faults_are_refused_by_line(text, message):
    with pytest.raises(ValueError, match=message):
        load(text)


TEXT = st.text(st.sampled_from(list("a1 :#-,[]{}'\"\n~<&*é\\")), max_size=6) | st.sampled_from(["null", "<<"])
DATA = st.recursive(
    st.none() | TEXT, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner), max_leaves=8
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.dictionaries(TEXT, DATA, max_size=3))
def test_what_is_dumped_loads_back(data):
    assert load(dump(data)) == data
