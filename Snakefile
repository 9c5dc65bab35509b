# config.yaml → tickets → simulation shards → one notebook per scenario → results/report.html

import shlex
import sys
from pathlib import Path

from decision_studies.pipeline import run
from decision_studies.pipeline.files import PLAN, REPORT
from decision_studies.pipeline.plan import Plan

HOME = Path(workflow.basedir)

# A cluster job reads this file too, and takes the plan that the main process made.
if workflow.is_main_process:
    plan = run.prepare(HOME, workflow.overwrite_configfiles, workflow.config_settings.config)
else:
    plan = Plan.read()


include: "workflow/rules/common.smk"
include: "workflow/rules/simulate.smk"
include: "workflow/rules/notebook.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        REPORT,


onstart:
    run.clear_stale(plan)


onsuccess:
    run.clear_unfinished()


onerror:
    run.clear_unfinished()
    logger.error(run.failures(plan))
