"""Usage: notebook.py TICKET"""

import sys
from pathlib import Path

from decision_studies.pipeline.notebook import run_notebook
from decision_studies.pipeline.plan import Ticket
from decision_studies.settings.errors import Mistake

ticket = Ticket.read(sys.argv[1])
try:
    run_notebook(ticket, Path(__file__).parents[2] / "notebooks" / f"{ticket.study}.py")
except Mistake as mistake:
    sys.exit(str(mistake))
