"""All that the pipeline knows of Snakemake's insides.

Snakemake judges by dates, deletes outputs as it sees fit, and takes its settings from any profile. Results
must depend on none of that, so this steps in where it builds its graph, runs its jobs and deletes outputs.
"""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from snakemake.exceptions import WorkflowError
from snakemake.settings.enums import RerunTrigger
from snakemake.settings.types import DeploymentMethod
from snakemake.utils import available_cpu_count

from decision_studies.pipeline import fork_server, targets
from decision_studies.pipeline.files import CONFIG_VARIABLE, REPORT, spare_a_read_only_home
from decision_studies.pipeline.run import Run
from decision_studies.pipeline.salvage import salvage
from decision_studies.pipeline.schedule import Schedule
from decision_studies.settings.errors import Mistake

_NO_CONDA = "No conda environment is made: every job runs in the one that runs Snakemake."


_OF_EVERY_NOTEBOOK = [
    "decision_studies.pipeline.jupyter_kernel",
    "decision_studies.pipeline.notebook",
    "decision_studies.pipeline.extension",
    "decision_studies.show.section",
    "matplotlib.backends.backend_pdf",
    "matplotlib.backends.backend_svg",
]


class Adapter:
    """The rules read `stamp` at once, and `schedule`, `run` and `due` once Snakemake builds its graph."""

    schedule: Schedule
    due: list[Path]

    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        if not workflow.is_main_process:  # a cluster's job reads the Snakefile too
            self.schedule = Schedule.read()
            self.stamp = self.schedule.stamp
            return
        self.stamp = f"{datetime.now(UTC):%Y-%m-%dT%H%M%S.%f}"
        self._executing = False
        self._is_local = False
        self._asked: list[str] = []
        home = Path(workflow.basedir)
        configs = workflow.overwrite_configfiles or [os.environ.get(CONFIG_VARIABLE, home / "config.yaml")]
        self.run = Run(Path(configs[0]), home)
        with _one_message():
            self._settle_options()
        workflow._prepare_dag = partial(self._prepare_dag, workflow._prepare_dag)
        workflow.execute = partial(self._execute, workflow.execute)
        workflow.delete_output = self._delete_output
        workflow.conda_create_envs = partial(sys.exit, _NO_CONDA)

    def _settle_options(self) -> None:
        workflow = self._workflow
        if len(workflow.overwrite_configfiles) > 1 or workflow.config_settings.config:
            raise Mistake("Settings come from one config file: give --configfile once, and no --config.")
        if workflow.storage_settings.default_storage_provider or workflow.storage_settings.all_temp:
            raise Mistake(
                "Results stay on this disk, so --default-storage-provider and --all-temp do not apply."
            )
        if DeploymentMethod.CONDA in (deployment := workflow.deployment_settings).deployment_method:
            deployment.deployment_method = deployment.deployment_method - {DeploymentMethod.CONDA}
            print(_NO_CONDA, file=sys.stderr)
        # Not in a profile, where it would override the user's own.
        if (resources := workflow.resource_settings).cores is None and resources.nodes is None:
            resources.cores = workflow.global_resources["_cores"] = available_cpu_count()
        spare_a_read_only_home()

    def _prepare_dag(self, prepare: Callable[..., None], **options: Any) -> None:
        settings = self._workflow.dag_settings
        resources = self._workflow.resource_settings
        forced = bool(settings.forceall or settings.forcetargets or settings.forcerun)
        with _one_message():
            self._asked = list(settings.targets)
            for option in ("targets", "forcerun", "until", "omit_from"):
                setattr(settings, option, self._resolved(getattr(settings, option)))
            if scheduling := self._workflow.scheduling_settings:
                scheduling.prioritytargets = self._resolved(scheduling.prioritytargets)
            self.run.refuse_to_replace_everything()
            afresh = settings.forceall or "simulate" in settings.forcerun
            self.schedule = self.run.schedule(self.stamp, resources.nodes or resources.cores, forced, afresh)
            if self._executing:
                self.run.start(self.schedule)
                self._preload()
        # Manifests tell what is current or half done, and our lock cannot outlive its process.
        settings.rerun_triggers = {RerunTrigger.MTIME}
        settings.trust_io_cache = False
        prepare(**options | {"ignore_incomplete": True, "nolock": True})
        self.due = [*self.run.due, REPORT] if forced else self.run.due
        self._workflow.dag.forcefiles.update(str(output) for output in self.due if output.exists())

    def _preload(self) -> None:
        studies = {f"decision_studies.{ticket.study}" for ticket in self.run.stale}
        if studies and self._is_local:
            fork_server.preload([*sorted(studies), *_OF_EVERY_NOTEBOOK])
        else:  # a cluster's job must stay within what it was given, even on this machine
            fork_server.bypass()

    def _resolved(self, names: Iterable[str]) -> set[str]:
        """Rules stay as they are, and all else becomes outputs."""
        rules = set(filter(self._workflow.is_rule, names))
        others = [name for name in names if name not in rules]
        return rules | {str(output) for name in others for output in targets.outputs_for(name, self.run.plan)}

    def _execute(self, execute: Callable[..., None], executor_plugin: Any, **options: Any) -> None:
        with _one_message():
            if executor_plugin.common_settings.touch_exec:
                raise Mistake("--touch is refused: results are judged by content, never by dates.")
            if self._workflow.remote_execution_settings.immediate_submit:
                raise Mistake("--immediate-submit is refused: a run holds its folder until its jobs end.")
            self._executing = not executor_plugin.common_settings.dryrun_exec
            self._is_local = executor_plugin.common_settings.local_exec
            if self._executing:
                self.run.lock()
        self._workflow.execution_settings.keep_going = True  # a failed scenario costs only itself
        try:
            execute(executor_plugin=executor_plugin, **options)
        except WorkflowError as error:
            if not self._executing or not self._workflow.scheduler:
                raise
            outputs = {Path(output) for job in self._workflow.dag.jobs for output in job.output}
            with _one_message():
                summary = salvage(self.run, self.schedule, outputs)
                self.run.finish(self.schedule)
            sys.exit(f"{error}\n{summary}")
        if self._executing:
            with _one_message():
                self.run.finish(self.schedule)
                targets.check_built(self._asked)

    def _delete_output(self, only_temp: bool = False, dryrun: bool = False) -> None:
        """Snakemake's own would miss the tables and figures, and delete an edited notebook."""
        if only_temp:
            return
        with _one_message():
            names = self._resolved(self._workflow.dag_settings.targets) or {"all"}
            outputs = [REPORT if self._workflow.is_rule(name) else Path(name) for name in names]
            self.run.delete(outputs, dryrun)


@contextmanager
def _one_message() -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        sys.exit(str(mistake))
    except OSError as error:
        sys.exit(f"{error.filename or Path.cwd()}: {error.strerror}")
