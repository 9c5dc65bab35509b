"""Usage: simulate.py SHARD"""

import sys

from decision_studies.pipeline.plan import Ticket
from decision_studies.pipeline.schedule import Schedule
from decision_studies.pipeline.simulate import simulate_blocks

schedule = Schedule.read()
shard = schedule.shards[int(sys.argv[1])]
simulate_blocks(Ticket.read(schedule.tickets[shard.address]), shard.blocks, schedule.afresh)
