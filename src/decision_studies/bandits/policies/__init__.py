"""The policies. Each subclass of `Policy` in these modules is a kind that config.yaml can name."""

from typing import TYPE_CHECKING, Annotated, Union

from decision_studies.bandits.environments.base import kinds_of
from decision_studies.bandits.policies import (  # noqa: F401
    adversarial,
    baselines,
    confidence,
    custom,
    divergence,
    forgetting,
    lookahead,
    thompson,
)
from decision_studies.bandits.policies.base import Policy
from decision_studies.settings.kinds import ByKind

if TYPE_CHECKING:
    AnyPolicy = Policy
else:
    AnyPolicy = Annotated[Union[*kinds_of(Policy)], ByKind()]
