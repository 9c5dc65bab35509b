# yaml-language-server: $schema=config.schema.json
#
# Run `decision-studies run` here, then open results/report.html. Only what you change is rerun.
# The studies are risk, one_shot, ratings, games, bandits and optimisation.
# `decision-studies reference` lists every key.
title: My first study
seed: 1

ratings:                  # a study,
  lunch:                  # and a scenario, under a name of your choice
    description: Where should we have lunch?
    data: {Canteen: [3, 4, 4, 2], Noodle bar: [5, 4], Bakery: [4]}  # or a CSV, TSV or xlsx file
    scale: [1, 5]

bandits:
  two_designs:
    description: Which policy wastes fewer visitors on the worse of two designs?
    environments: {kind: bernoulli, means: [0.10, 0.15]}
    policies: [ucb1, thompson]  # a bare name is that kind with its defaults
    horizons: 1000
    repeats: 200
