"""YAML with every scalar left as text, so that `007` and `no` survive until a model says what they are."""

from typing import Any

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from decision_studies.settings.errors import Mistake, quote

MOST_VALUES = 2_000_000


def compose(text: str) -> Node | None:
    """The document's nodes, with their places in the text. Aliases are not expanded."""
    try:
        root = YAML(typ="safe", pure=True).compose(text)
        if root is not None and _expanded_size(root, {}) > MOST_VALUES:
            raise Mistake(f"holds more than {MOST_VALUES:,} values once its aliases are expanded")
    except MarkedYAMLError as error:
        began = f" ({error.context}, on line {error.context_mark.line + 1})" if error.context_mark else ""
        raise Mistake(f"line {error.problem_mark.line + 1}: {error.problem}{began}") from None
    except YAMLError as error:
        raise Mistake(str(error).splitlines()[0]) from None
    except RecursionError:
        raise Mistake("is nested too deeply, or has an alias that contains itself") from None
    return root


def _expanded_size(node: Node, sizes: dict[int, int]) -> int:
    if isinstance(node, ScalarNode):
        return 1 + len(node.value) // 100
    if id(node) not in sizes:
        children = (
            [part for pair in node.value for part in pair] if isinstance(node, MappingNode) else node.value
        )
        sizes[id(node)] = 1 + sum(_expanded_size(child, sizes) for child in children)
    return sizes[id(node)]


def to_data(node: Node | None) -> Any:
    """Dictionaries, lists and text. Only a value left blank, `~` or `null` is None."""
    if node is None or node.tag == "tag:yaml.org,2002:null":
        return None
    if isinstance(node, ScalarNode):
        return node.value
    if not isinstance(node, MappingNode):
        return [to_data(item) for item in node.value]
    merged: dict[str, Any] = {}
    own: dict[str, Any] = {}
    for key, value in node.value:
        line = f"line {key.start_mark.line + 1}"
        if not isinstance(key, ScalarNode):
            raise Mistake(f"{line}: a key should be a name, not a list or a mapping")
        data = to_data(value)
        if key.tag == "tag:yaml.org,2002:merge":
            for source in data if isinstance(data, list) else [data]:
                if not isinstance(source, dict):
                    raise Mistake(f"{line}: << should merge a mapping; got {quote(source)}")
                merged = source | merged
        elif key.value in own:
            raise Mistake(f"{line}: the key {quote(key.value)} is repeated")
        else:
            own[key.value] = data
    return merged | own


def load(text: str) -> Any:
    return to_data(compose(text))
