cores: all
keep-going: true        # one failing scenario does not stop the others
rerun-incomplete: true  # after a crash, the same command finishes the job
nolock: true            # the pipeline holds its own lock, which cannot outlive its process
# The tickets already stand for settings, data and code, so Snakemake need only compare dates.
rerun-triggers: mtime
drop-metadata: true
scheduler: greedy       # every job takes one core, so there is nothing for a solver to gain
