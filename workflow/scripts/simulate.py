"""Usage: simulate.py SHARD"""

import sys

from decision_studies.pipeline.plan import Ticket
from decision_studies.pipeline.schedule import Schedule
from decision_studies.pipeline.simulate import simulate_blocks

if __name__ == "__main__":  # and not in a worker process that the user's code starts
    schedule = Schedule.read()
    shard = schedule.shards[int(sys.argv[1])]
    simulate_blocks(Ticket.read(schedule.tickets[shard.address]), shard.blocks, schedule.afresh)
