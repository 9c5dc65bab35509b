# Each rule declares its own threads, memory and run time.
executor: slurm
jobs: 64
latency-wait: 60  # a shared disk may show a finished job's files late
slurm-status-command: squeue  # sacct needs an accounting database, which not every cluster has
# default-resources:
#   slurm_account: my-account
#   slurm_partition: my-partition
