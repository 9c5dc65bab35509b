"""The job that simulates one shard."""

import pickle
from pathlib import Path

from decision_studies.core.study import one_thread
from decision_studies.pipeline.files import atomically
from decision_studies.pipeline.plan import Ticket
from decision_studies.studies import load_study


def simulate_shard(ticket: Ticket, shard: int) -> None:
    study = load_study(ticket.study)
    scenario = study.scenario.parse(ticket.settings, ticket.seed, Path(ticket.folder))
    first, last = ticket.shard_bounds[shard : shard + 2]
    with one_thread(), atomically(ticket.shards[shard]) as content:
        for block in study.plan(scenario)[first:last]:
            pickle.dump(study.simulate(scenario, block), content)
        ticket.check_files()
