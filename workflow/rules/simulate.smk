# The key in the path stands for the settings, data and code, so a shard that exists is never stale.
rule simulate:
    input:
        ticket=lambda wildcards: ancient(str(ticket_of(wildcards).path)),
    output:
        ".cache/shards/{study}/{name}/{key}/{shard}.pickle",
    log:
        "logs/{study}/{name}/shard-{shard}-{key}.log",
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=shard_minutes,
    message:
        "Simulating {wildcards.study}.{wildcards.name}, shard {wildcards.shard}"
    shell:
        f"{PYTHON} {SCRIPTS}/simulate.py {{input.ticket:q}} {{wildcards.shard}} > {{log:q}} 2>&1"
