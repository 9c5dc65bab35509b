# config.yaml → tickets → the simulation not yet in the store → one notebook per scenario → results/report.html

import shlex
from pathlib import Path

from decision_studies.pipeline import job
from decision_studies.pipeline.adapter import Adapter
from decision_studies.pipeline.failures import EXIT_STATUS
from decision_studies.pipeline.files import REPORT

job.spare_the_collector()
pipeline = Adapter(workflow)


include: "workflow/rules/common.smk"
include: "workflow/rules/simulate.smk"
include: "workflow/rules/notebook.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        REPORT,
