# This wins over a personal profile, so it holds nothing that results depend on, and no number of cores.
scheduler: greedy  # every job takes one core, so there is nothing for a solver to gain
drop-metadata: true  # the pipeline's manifests say more
# All but source-cache, which Snakemake would keep in a home folder that may be read-only.
shared-fs-usage: [input-output, persistence, software-deployment, sources, storage-local-copies]
