"""Usage: simulate.py TICKET SHARD"""

import sys

from decision_studies.pipeline.plan import Ticket
from decision_studies.pipeline.simulate import simulate_shard
from decision_studies.settings.errors import Mistake

try:
    simulate_shard(Ticket.read(sys.argv[1]), int(sys.argv[2]))
except Mistake as mistake:
    sys.exit(str(mistake))
