# Writes the scenario's tables and figures too, all listed in the folder's manifest.
rule notebook:
    input:
        ticket=lambda wildcards: ticket_of(wildcards).path,
        shards=lambda wildcards: ticket_of(wildcards).shards,
    output:
        "results/{study}/{name}/notebook.ipynb",
    log:
        "logs/{study}/{name}/notebook.log",
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=4000,
        runtime=30,
    message:
        "Running the notebook of {wildcards.study}.{wildcards.name}"
    shell:
        f"{PYTHON} {SCRIPTS}/notebook.py {{input.ticket:q}} > {{log:q}} 2>&1"
