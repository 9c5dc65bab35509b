# yaml-language-server: $schema=config.schema.json
#
# One section per study, and in it one entry per scenario. Edit, then run `snakemake --cores 8`:
# only what changed is rerun. docs/reference.md lists every key.
title: Decisions under uncertainty
seed: 1

risk:

one_shot:

ratings:
  lancaster:
    title: Four restaurants in Lancaster
    description: Given one to three ratings of each restaurant, where should we eat next?
    data: {McDonalds: [4, 5], Sultan: [2, 6], Blue Moon: [5], QSF: [3, 5, 6]}  # or a CSV, TSV or xlsx file
    scale: [0, 10]
    prior: {m: 5, kappa: 1, alpha: 1, beta: 1}
    threshold: 6    # also rank by the chance of a rating above this,
    quantile: 0.75  # and by this quantile
    sweep:          # one parameter of the prior at a time: a list, or a range
      m: {from: 0, to: 10, steps: 101}
      kappa: {from: 0.1, to: 10, steps: 41, log: true}
      alpha: {from: 0.5, to: 10, steps: 41, log: true}
      beta: {from: 0.1, to: 10, steps: 41, log: true}
    gibbs: {chains: 1000, steps: 1000, draws: 1000}
    published:      # any scenario may set a paper's values beside its own; these carry Monte Carlo error
      - {source: Dodhia et al., table: summary, where: {option: McDonalds}, column: mean, value: 4.6748, tolerance: 0.07}
      - {source: Dodhia et al., table: summary, where: {option: Sultan}, column: mean, value: 4.3371, tolerance: 0.07}
      - {source: Dodhia et al., table: summary, where: {option: Blue Moon}, column: mean, value: 5.004, tolerance: 0.07}
      - {source: Dodhia et al., table: summary, where: {option: QSF}, column: mean, value: 4.7349, tolerance: 0.07}

games:

bandits:

optimisation:
