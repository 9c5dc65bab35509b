"""What a trial's designs trade: power and error against the patients who are helped."""

import math
from typing import Any

import pandas as pd

from decision_studies.bandits.designing.show.designs import Designs, estimate, share
from decision_studies.show import prose

CLEARLY = 3  # standard errors, since many rows are judged


def terms(designs: Designs) -> str:
    trial = designs.scenario.design
    problem = designs.leading.cells[0].problem
    control = prose.quoted(problem.environment.arm_names(problem.bandit)[trial.control_of(problem)])
    level = f"{prose.number(100 * trial.alpha)}%"
    if trial.looks:
        bar = (
            prose.number(trial.superiority)
            if trial.superiority
            else f"a threshold set to hold the error at {level}"
        )
        rule = (
            f"At each look, after {prose.listing(f'{look:,}' for look in trial.looks)} outcomes, the trial "
            f"stops if an arm's probability of being best is above {bar}. Power is the chance of stopping "
            "for the best arm"
        )
    else:
        rule = (
            f"At the end, each arm is set against arm {control} by a "
            f"{'one' if trial.sides == 1 else 'two'}-sided z-test at "
            f"{level}{', with Bonferroni’s correction' if problem.arms > 2 else ''}. Power is the chance of "
            "declaring the best arm better"
        )
    return (
        f"A round is a patient. {rule}, and the family-wise error that of declaring anything when all arms "
        f"have the mean of arm {control}."
    )


def _inflated(rows: pd.DataFrame, alpha: float) -> pd.DataFrame:
    """From the worst down."""
    is_over = rows.family_wise_error - CLEARLY * rows.family_wise_error_se > alpha
    return rows[is_over].sort_values("family_wise_error", ascending=False)


def finding(designs: Designs) -> str:
    trial = designs.scenario.design
    if trial.power and designs.rows("trial").power.notna().all():
        rows = designs.rows("sample_size", "horizon")
        return prose.fitting(_sizes(designs, rows), _error(designs, rows.dropna(subset="power")))
    rows = designs.rows("trial")
    if rows.power.isna().all():
        nothing = "The arms are all alike" if trial.looks else "No arm is better than the control"
        return prose.fitting(
            f"{nothing}{designs.within}, so there is no power to find.", _error(designs, rows)
        )
    # Power bought with a higher error is no power.
    column = "calibrated_power" if len(_inflated(rows, trial.alpha)) and not trial.superiority else "power"
    benefit = "helped" if trial.looks else "successes"
    keenest, kindest = (rows.loc[rows[by].idxmax()] for by in (column, benefit))
    if keenest[column] - kindest[column] <= 2 * math.hypot(keenest[f"{column}_se"], kindest[f"{column}_se"]):
        keenest = kindest
    trade = (_curves if designs.axis else _trade)(designs, keenest, kindest, column)
    return prose.fitting(trade, _error(designs, rows))


def _benefit(designs: Designs, row: Any) -> str:
    if designs.scenario.design.looks:
        size = f"ends after {estimate(row, 'mean_size')} patients on average"
        is_clear = row.helped > CLEARLY * row.helped_se and designs.is_binary
        return (
            f"{size}, and helps {estimate(row, 'helped')} more of them than an even split"
            if is_clear
            else size
        )
    total = estimate(row, "successes")
    return f"expects {total} successes" if designs.is_binary else f"expects a total outcome of {total}"


def _trade(designs: Designs, keenest: Any, kindest: Any, column: str) -> str:
    name = designs.leading.name
    power = column.replace("_", " ")
    size = f"{'up to ' if designs.scenario.design.looks else ''}{prose.counted(keenest.horizon, 'patient')}"
    text = (
        f"With {size}{designs.within}, {name(keenest.policy)} has a {power} of {share(keenest, column)}, and "
        f"{_benefit(designs, keenest)}."
    )
    if kindest.policy != keenest.policy:
        rival = prose.capitalised(name(kindest.policy))
        return f"{text} {rival} {_benefit(designs, kindest)}, but its {power} is {share(kindest, column)}."
    return text + (
        " No other design has clearly more power, or helps more." if len(designs.leading.kinds) > 1 else ""
    )


def _curves(designs: Designs, keenest: Any, kindest: Any, column: str) -> str:
    rows = designs.along.dropna(subset="power").sort_values(designs.axis)
    opening = prose.rising(
        "the number of patients" if designs.axis == "horizon" else designs.axis, rows[designs.axis]
    )
    curves = {policy: rows[rows.policy == policy] for policy in (keenest.policy, kindest.policy)}
    courses = [
        f"from {share(own.iloc[0], column)} to {share(own.iloc[-1], column)} under "
        f"{designs.leading.name(policy)}"
        for policy, own in curves.items()
    ]
    text = f"{opening}, the {column.replace('_', ' ')} goes {', and '.join(courses)}."
    if len(courses) == 1 or designs.scenario.design.looks:
        return text
    return (
        f"{text} But the latter then {_benefit(designs, kindest)}, against {estimate(keenest, 'successes')}."
    )


def _sizes(designs: Designs, rows: pd.DataFrame) -> str:
    name = designs.leading.name
    wanted = f"a power of {prose.number(100 * (designs.scenario.design.power or 0))}%"
    reached = rows.dropna(subset="power").sort_values("horizon", kind="stable")
    never = designs.leading.names(rows.policy[rows.power.isna()], 2, "or")
    if reached.empty:
        return f"No size that was tried gives {wanted} under {never}."
    shown = reached.loc[list(dict.fromkeys([reached.index[0], reached.best_share.idxmax()]))]
    needs = [
        f"{name(row.policy)} needs {row.horizon:,.0f} patients, and gives {share(row, 'best_share')} of them "
        "the best arm"
        for _, row in shown.iterrows()
    ]
    setting = f" in {prose.quoted(rows.environment.iloc[0])}" if "environment" in designs.keys else ""
    text = prose.with_setting(designs.leading.point, f"For {wanted}{setting}, {'; '.join(needs)}.")
    return prose.fitting(text, f"No size that was tried is enough under {never}." if never else "")


def _error(designs: Designs, rows: pd.DataFrame) -> str:
    if rows.empty:
        return ""
    alpha = designs.scenario.design.alpha
    worst = rows.loc[rows.family_wise_error.idxmax()]
    error = share(worst, "family_wise_error")
    if len(_inflated(rows, alpha)):
        where = f" under {designs.leading.name(worst.policy)}" if len(rows) > 1 else ""
        before = "The" if designs.scenario.design.superiority else "Uncalibrated, the"
        return f"{before} family-wise error is {error}{where}, not {prose.number(100 * alpha)}%."
    at_most = "at most " if len(rows) > 1 else ""
    return (
        f"With all arms like the {'control' if designs.scenario.design.control else 'worst'}, the "
        f"family-wise error is {at_most}{error}."
    )


def errors(designs: Designs) -> str:
    """A threshold that holds the error at one common mean need not at another."""
    rows = designs.rows("trial_errors")
    sentences = []
    for own in (rows[rows.drift == 0], rows[rows.drift > 0]):
        if len(own) and len(rows) > len(designs.leading.kinds):
            worst = own.loc[own.family_wise_error.idxmax()]
            when = f"at a common mean of {prose.number(worst.common_mean, 3)}"
            opening = "Over the common means tried"
            if worst.drift:
                when = "although no arm is better"
                opening = f"If all the means rise by {prose.number(worst.drift, 3)} over the trial"
            sentences.append(
                f"{opening}, the error is highest under {designs.leading.name(worst.policy)}: "
                f"{share(worst, 'family_wise_error')}, {when}, or {share(worst, 'calibrated_error')} once "
                "calibrated."
            )
    return " ".join(sentences)
