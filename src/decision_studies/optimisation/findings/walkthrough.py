"""What the one-dimensional walk-through shows."""

from decision_studies.core.study import Result
from decision_studies.presentation import prose


def story(result: Result) -> str:
    steps = []
    for evaluations, curves in result.walkthrough.groupby("evaluations"):
        peak = curves.loc[curves.ei.idxmax()]
        term = "exploitation" if peak.exploitation > peak.exploration else "exploration"
        steps.append(
            f"at x = {prose.number(peak.x, 2)} after {evaluations} evaluations, mostly through {term}"
        )
    return f"In the first repeat on {result.walkthrough.objective.iloc[0]}, EI peaks {'; '.join(steps)}."
