"""Checking a scenario, and keying its work by all that it depends on."""

import json
import os
from pathlib import Path
from typing import Any

from decision_studies.core.sources import digest
from decision_studies.inputs.trail import Trail
from decision_studies.pipeline.plan import UNCOMPUTED_KEYS, Ticket
from decision_studies.pipeline.simulate import inputs_of, work_of
from decision_studies.pipeline.versions import notebook_code
from decision_studies.settings.errors import Mistake
from decision_studies.studies import load_study


def validate(
    key: str, home: Path, study: str, name: str, settings: dict[str, Any], seed: int, folder: str
) -> Ticket:
    Trail.kept = True
    engine = load_study(study)
    try:
        scenario = engine.parse(settings, seed, Path(folder))
        work = [work_of(study, block) for block in engine.plan(scenario)]
        loaded = inputs_of(scenario.code)
    except Mistake as mistake:
        raise mistake.under(study, name) from None
    files = {_from(folder, file): state for file, state in sorted(scenario.files.items())}
    computed = {key: value for key, value in settings.items() if key not in UNCOMPUTED_KEYS}
    # An executed notebook finds the config's folder from its own.
    given = json.dumps([computed, scenario.entropy, list(files.values()), os.path.relpath(folder)])
    return Ticket(
        key=key,
        study=study,
        name=name,
        settings=settings,
        seed=scenario.entropy,
        folder=folder,
        files=files,
        loaded=loaded,
        work=work,
        tables=list(engine.columns(scenario)) if engine.columns else [],
        results_key=digest([given, notebook_code(study, home), *(each.key for each in work)]),
    )


def _from(folder: str, file: Path) -> str:
    return str(file.relative_to(folder) if file.is_relative_to(folder) else file)
