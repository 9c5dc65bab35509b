# Writes the scenario's tables and figures too. `update` keeps Snakemake from deleting a file of the user's.
rule notebook:
    input:
        shards_needed,
        notebooks_used,
    output:
        update("results/{study}/{name}/notebook.ipynb"),
    log:
        f"logs/{{study}}/{{name}}/{pipeline.stamp}-notebook.log",
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=memory(4000),
        runtime=30,
    message:
        "Running the notebook of {wildcards.study}.{wildcards.name}"
    shell:
        command("notebook.py", "{wildcards.study}/{wildcards.name:q}")
