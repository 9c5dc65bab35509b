"""Usage: validate.py FILE < SCENARIOS. Writes each one's ticket, and then its key in the file."""

import json
import sys
from pathlib import Path

from decision_studies.pipeline.validate import validate

if __name__ == "__main__":  # and not in a worker process that the user's code starts
    with Path(sys.argv[1]).open("w") as passed:
        for key, request in json.load(sys.stdin).items():
            validate(key, Path(__file__).parents[2], **request).write()
            print(key, file=passed, flush=True)
