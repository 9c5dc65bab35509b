wildcard_constraints:
    study="[a-z_]+",
    name="[^/]+",
    shard="[0-9]+",


def command(script, arguments=""):
    """The rules use `shell:`, since `script:` breaks when the interpreter's path has a space."""
    python = shlex.join(job.command(Path(workflow.basedir, "workflow", "scripts", script)))
    return f"{python} {arguments} > {{log:q}} 2>&1 || (echo {EXIT_STATUS} $? >> {{log:q}}; exit 1)"


def shards_needed(wildcards):
    return pipeline.schedule.marks(f"{wildcards.study}/{wildcards.name}")


def notebooks_used(wildcards):
    """By a notebook of the user's."""
    uses = pipeline.schedule.uses.get(f"{wildcards.study}/{wildcards.name}", [])
    return [f"results/{address}/notebook.ipynb" for address in uses]


def all_notebooks(wildcards):
    """Ancient while the report is current, whatever their dates say."""
    notebooks = [str(ticket.notebook) for ticket in pipeline.run.plan.tickets]
    return notebooks if REPORT in pipeline.due else ancient(notebooks)


def memory(without_data):
    return lambda wildcards: pipeline.schedule.megabytes(f"{wildcards.study}/{wildcards.name}", without_data)


def shard_minutes(wildcards):
    """Ten times the estimate, with room to compile."""
    return 15 + round(10 * pipeline.schedule.shards[int(wildcards.shard)].seconds / 60)
