rule report:
    input:
        plan=PLAN,
        notebooks=[ticket.notebook for ticket in plan.tickets],
    output:
        REPORT,
    log:
        "logs/report.log",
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
        f"{PYTHON} {SCRIPTS}/report.py > {{log:q}} 2>&1"
