"""What a scenario with observations advises."""

import pandas as pd

from decision_studies.core.study import Result
from decision_studies.optimisation.columns import SUGGESTIONS, input_columns
from decision_studies.optimisation.scenario import Scenario
from decision_studies.show import prose
from decision_studies.show.parts import Display
from decision_studies.show.prose import two_digits


def _cell(value: object) -> str:
    return prose.number(float(value)) if isinstance(value, float) else str(value)


def _prediction(row: pd.Series) -> str:
    return prose.interval(row.predicted, row.low, row.high) if row.low < row.high else _cell(row.predicted)


def question(scenario: Scenario) -> str:
    file = scenario.situation.file
    points = prose.counted(scenario.suggest, "experiment")
    results = len(scenario.situation.values)
    return f"After {results:,} results, which {points} should come next, to {file.goal} {file.output}?"


def finding(scenario: Scenario, result: Result) -> str:
    file = scenario.situation.file
    if not len(result.suggestions):
        return "Every allowed setting has been tried, so there is nothing new to suggest."
    if "model" not in result.tables:
        return f"Every {file.output} so far is the same, so the suggestions only fill the widest gaps."
    first = result.suggestions.iloc[0]
    columns = input_columns(file.inputs, SUGGESTIONS)
    setting = ", ".join(f"{name} = {prose.shorten(_cell(first[at]))}" for name, at in columns.items())
    best = (max if file.goal == "maximise" else min)(result.left_out.observed)
    return (
        f"Try {setting if len(setting) < 100 else 'the first suggestion'} next: the predicted {file.output} "
        f"is {_prediction(first)}, against the best so far of {prose.number(best)}."
    )


def suggestions_table(scenario: Scenario, result: Result) -> Display:
    rows = result.suggestions
    columns = input_columns(scenario.situation.file.inputs, SUGGESTIONS)
    cells = [
        [row.strategy, row["rank"], _prediction(row), *(_cell(row[column]) for column in columns.values())]
        for _, row in rows.iterrows()
    ]
    if "left_out" in result.tables:
        best = result.left_out.observed.agg("max" if scenario.situation.file.goal == "maximise" else "min")
        cells.append(["The best so far", "", _cell(float(best)), *[""] * len(columns)])
    caption = (
        "The experiments to try next, with a 95% interval for one measurement of each. A strategy’s points "
        "are meant to be run together: each was chosen as if those above it had come out as predicted."
    )
    return Display(
        "suggestions", caption, pd.DataFrame(cells, columns=["Strategy", "Rank", "Prediction", *columns])
    )


def model_check(scenario: Scenario, result: Result) -> str:
    model = result.model.iloc[0]
    output = scenario.situation.file.output
    skill = (
        f"the model explains {prose.percent(model.explained)} of the variance in {output}"
        if model.explained > 0
        else "the model does no better than the average, so treat the suggestions as exploration"
    )
    return (
        f"Predicting each result from the others, {skill}. Its 95% intervals cover "
        f"{prose.percent(model.covered)} of them. It puts the noise in one measurement at a standard "
        f"deviation of {two_digits(model.noise_sd)}."
    )
