"""The environments. Each subclass of `Environment` in these modules is a kind that config.yaml can name."""

from typing import TYPE_CHECKING, Annotated, Union

from decision_studies.bandits.environments import changing, past_tests, stationary  # noqa: F401
from decision_studies.bandits.environments.base import Environment, kinds_of
from decision_studies.settings.kinds import ByKind

if TYPE_CHECKING:
    AnyEnvironment = Environment
else:
    AnyEnvironment = Annotated[Union[*kinds_of(Environment)], ByKind()]
