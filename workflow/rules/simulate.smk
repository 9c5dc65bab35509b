# Each block goes into the store as it ends. The output only marks that all of them are there.
rule simulate:
    output:
        touch(f".cache/run/{pipeline.stamp}/{{study}}/{{name}}/{{shard}}.done"),
    log:
        f"logs/{{study}}/{{name}}/{pipeline.stamp}-shard-{{shard}}.log",
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=shard_minutes,
    message:
        "Simulating {wildcards.study}.{wildcards.name}, shard {wildcards.shard}"
    shell:
        command("simulate.py", "{wildcards.shard}")
