"""Usage: notebook.py STUDY/SCENARIO"""

import sys
from pathlib import Path

from decision_studies.pipeline.notebook import run_notebook
from decision_studies.pipeline.plan import Ticket
from decision_studies.pipeline.schedule import Schedule

ticket = Ticket.read(Schedule.read().tickets[sys.argv[1]])
run_notebook(ticket, Path(__file__).parents[2])
