"""What the one-dimensional walk-through shows."""

from decision_studies.core.study import Result
from decision_studies.presentation import prose


def story(result: Result) -> str:
    steps = []
    for evaluations, curves in result.walkthrough.groupby("evaluations"):
        peak = curves.loc[curves.ei.idxmax()]
        steps.append((prose.number(peak.x, 2), evaluations, peak.exploitation > peak.exploration))
    places = prose.listing(f"x = {x} after {count} evaluations" for x, count, _ in steps)
    greedy = [count for _, count, exploits in steps if exploits]
    if 0 < len(greedy) < len(steps):
        why = f"Exploitation is the larger term after {prose.listing(greedy)}, and exploration otherwise."
    else:
        why = f"{'Exploitation' if greedy else 'Exploration'} is the larger term there."
    return f"In the first repeat on {result.walkthrough.objective.iloc[0]}, EI peaks at {places}. {why}"
