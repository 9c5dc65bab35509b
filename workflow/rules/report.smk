rule report:
    input:
        all_notebooks,
    output:
        update(str(REPORT)),
    log:
        f"logs/{pipeline.stamp}-report.log",
    localrule: True
    conda:
        "../../environment.yml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    message:
        "Writing {output}"
    shell:
        command("report.py")
