"""The job that simulates one shard, and keeps each block as it ends."""

import time
from collections.abc import Iterable
from pathlib import Path

from decision_studies.core.sources import digest
from decision_studies.core.study import Block
from decision_studies.core.threads import one_thread
from decision_studies.inputs.trail import Trail
from decision_studies.inputs.user_code import UserCode
from decision_studies.pipeline.plan import Ticket, Work
from decision_studies.pipeline.store import Store, load
from decision_studies.pipeline.versions import simulation_code
from decision_studies.settings.errors import Mistake
from decision_studies.studies import load_study

WORTH_A_SYNC = 0.05  # seconds: quicker work is cheaper to do again after a power cut


def work_of(study: str, block: Block) -> Work:
    identity = block.identity
    return Work(digest([identity.key, simulation_code(study)]), identity.repeats, block.seconds, identity.key)


def inputs_of(code: Iterable[UserCode]) -> dict[str, str]:
    return {name: state for each in code for name, state in each.workspace.trail.inputs().items()}


def simulate_blocks(ticket: Ticket, places: list[int], afresh: bool) -> None:
    Trail.kept = True
    study = load_study(ticket.study)
    scenario = study.parse(ticket.settings, ticket.seed, Path(ticket.folder))
    ticket.check_files()
    blocks = study.plan(scenario)
    store = Store(Path(ticket.folder))
    with one_thread():
        for place in places:
            block = blocks[place]
            work = ticket.work[place]
            if work_of(ticket.study, block) != work:
                raise Mistake("the library changed during the run")
            if afresh:
                store.discard(work)
            elif store.has(work):  # an earlier attempt at this job got this far
                continue
            start = time.monotonic()
            earlier = store.nearest(work)
            if study.extend and earlier:
                outcome = study.extend(scenario, block, load(earlier.path))
                inputs = store.inputs(earlier) or {}
            else:
                outcome = study.simulate(scenario, block)
                inputs = {}
            ticket.check_files()
            inputs = inputs | inputs_of(block.identity.code)
            store.keep(work, outcome, inputs, study.failed(outcome), time.monotonic() - start > WORTH_A_SYNC)
