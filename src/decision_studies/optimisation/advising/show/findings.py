"""What a scenario with observations advises."""

import pandas as pd

from decision_studies.core.study import Result
from decision_studies.optimisation.columns import advice_columns
from decision_studies.optimisation.observations import Observations
from decision_studies.optimisation.phrases import cell, setting_text, subject_to
from decision_studies.optimisation.scenario import Scenario
from decision_studies.show import prose
from decision_studies.show.parts import Display
from decision_studies.show.prose import two_digits

MOST_PREDICTIONS = 10


def _prediction(row: pd.Series) -> str:
    return prose.interval(row.predicted, row.low, row.high) if row.low < row.high else cell(row.predicted)


def _setting(file: Observations, row: pd.Series, otherwise: str) -> str:
    return setting_text({name: row[at] for name, at in advice_columns(file.inputs).items()}, otherwise)


def question(scenario: Scenario, result: Result) -> str:
    assert scenario.observations
    file = scenario.observations
    counts = result.progress.iloc[0]
    done = [
        prose.counted(counts.results, "result") if counts.results else "no results",
        *([f"{counts.under_way:,} under way"] if counts.under_way else []),
        *([f"{counts.failed:,} failed"] if counts.failed else []),
    ]
    subject = subject_to(scenario.campaign.constraint_texts)
    points = prose.counted(scenario.suggest, "experiment")
    return (
        f"With {prose.listing(done)}, which {points} should come next, to {file.goal} {file.output}{subject}?"
    )


def finding(scenario: Scenario, result: Result) -> str:
    assert scenario.observations
    file = scenario.observations
    doubts = scenario.campaign.doubts
    return prose.fitting(" ".join([_next(file, result), *doubts[:1]]), _best(file, result))


def _next(file: Observations, result: Result) -> str:
    if not len(result.suggestions):
        return "Every allowed setting has been tried, so there is nothing new to suggest."
    if result.progress.results.item() < 2:
        return "There are too few results to learn from, so the suggestions spread out over the whole space."
    if "model" not in result.tables:
        return f"Every {file.output} so far is the same, so the suggestions only fill the widest gaps."
    first = result.suggestions.astype(object).iloc[0]
    setting = _setting(file, first, "the first suggestion")
    if not result.model.has_effect.all():
        return (
            f"The data show no effect of the inputs on {file.output} so far, so the suggestions only "
            f"explore. Try {setting} next."
        )
    return f"Try {setting} next: the predicted {file.output} is {_prediction(first)}."


def _best(file: Observations, result: Result) -> str:
    if "best" not in result.tables:
        return ""
    if not len(result.best):
        return "No result so far meets the constraints."
    if not result.model.has_effect.all():
        return ""
    best = result.best.astype(object).iloc[0]
    return (
        f"The best recipe so far, by the model, is {_setting(file, best, 'in the table')}, at "
        f"{_prediction(best)}."
    )


def _cells(file: Observations, rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.astype(object)
    table = pd.DataFrame({name: rows[at].map(cell) for name, at in advice_columns(file.inputs).items()})
    if "p_feasible" in rows:
        chances = [prose.percent(p) if pd.isna(p) else prose.chance(p) for p in rows.p_feasible]
        table.insert(0, "Within limits", chances, allow_duplicates=True)
    table.insert(0, "Prediction", [_prediction(row) for _, row in rows.iterrows()], allow_duplicates=True)
    return table


def suggestions_table(scenario: Scenario, result: Result) -> Display:
    assert scenario.observations
    rows = result.suggestions.assign(rank=result.suggestions["rank"].astype(str))
    caption = "The experiments to try next. They are meant to be run together."
    if "model" in result.tables:
        caption += (
            " Each has a 95% interval for one measurement, and was chosen as if those above it had come out "
            "as predicted."
        )
    if len(result.tables.get("best", ())):
        rows = pd.concat([rows, result.best.assign(strategy="", rank="Best so far")], ignore_index=True)
        caption += " The best recipe so far has one for its true mean."
    table = _cells(scenario.observations, rows)
    if rows.predicted.isna().all():
        table = table.iloc[:, 1:]
    table.insert(0, "Rank", rows["rank"], allow_duplicates=True)
    if len(scenario.strategies) > 1:
        table.insert(0, "Strategy", rows.strategy, allow_duplicates=True)
    return Display("suggestions", caption, table)


def predictions_table(file: Observations, result: Result) -> Display:
    rows = result.predictions.head(MOST_PREDICTIONS)
    caption = (
        f"The {len(rows)} most promising of {prose.counted(len(result.predictions), 'untried candidate')}, "
        "with a 95% interval for one measurement."
    )
    return Display("predictions", caption, _cells(file, rows))


def _noise(model: pd.Series) -> str:
    """With its 95% interval, since a few results hardly tell noise from signal."""
    ends = prose.span([model.noise_low, model.noise_high], two_digits)
    middle = two_digits(model.noise_sd)
    return middle if ends == middle else f"{middle} ({ends})"


def model_check(file: Observations, result: Result) -> str:
    model = result.model.iloc[0]
    skill = (
        f"the model explains {prose.percent(model.explained)} of the variance in {file.output}"
        if model.has_effect and model.explained > 0
        else "the model does not clearly beat the average"
    )
    noise = (
        "The noise in one measurement is given as"
        if file.noise_sd is not None
        else "It puts the noise in one measurement at"
    )
    return (
        f"Predicting each design from the others, {skill}. Its 95% intervals cover "
        f"{prose.percent(model.covered)} of the results. {noise} a standard deviation of "
        f"{_noise(model)}."
    )


def model_table(result: Result) -> Display:
    model = result.model.iloc[0]
    cells = {
        "Variance explained": prose.percent(max(model.explained, 0))
        if model.has_effect
        else "no clear share",
        "Results covered": prose.percent(model.covered),
        "Noise (sd)": _noise(model),
    }
    caption = (
        "The check of the model. A design that is left out has no say in the noise or the lengthscales "
        "either."
    )
    return Display("model", caption, pd.DataFrame([cells]))
