# yaml-language-server: $schema=config.schema.json
#
# One section per study, and in it one entry per scenario. Edit, then run `snakemake --cores 8`:
# only what changed is rerun. docs/reference.md lists every key.
title: Decisions under uncertainty
seed: 1

risk:
  coin_flip:
    title: Keep $50, or flip a coin
    description: You are handed $50. You may keep it, or flip a coin that adds $25 or takes $25 away.
    lotteries: {keep: [[50, 1]], flip: [[75, 0.5], [25, 0.5]]}  # [outcome, probability]
    agents:
      - linear                             # a bare name is that kind with its defaults
      - log
      - {kind: crra, r: 0.5, wealth: 0}
      - {kind: cara, a: 0.02}
      - {kind: prospect, reference: 50}    # the $50 already feels like one's own
      # Example answers. [25, 0.4] says: $25 for sure is as good as a 0.4 chance of best, or else worst.
      - {kind: elicited, worst: 0, best: 100, answers: [[25, 0.4], [50, 0.7], [75, 0.9]]}
    published:
      - {source: Dodhia et al., table: summary, where: {agent: linear, lottery: flip}, column: expected_value, value: 50}
  coin_flip_in_losses:
    title: Pay $50, or flip a coin
    description: The same bet in a mirror. You owe $50, and may instead flip a coin to owe $25 or $75.
    lotteries: {pay: -50, flip: [[-25, 0.5], [-75, 0.5]]}  # a bare number is certain
    agents: [linear, {kind: log, wealth: 100}, {kind: crra, r: 0.5, wealth: 100}, {kind: cara, a: 0.02}, prospect]
  long_shot:
    title: A small prize or a long shot
    description: One chance in ten of $10, or one in a million of $1,000,000?
    lotteries:
      small prize: [[10, 0.1], [0, rest]]  # rest is whatever probability is left
      long shot: [[1e6, 1e-6], [0, rest]]
    agents: [linear, {kind: log, wealth: 1000}, {kind: crra, r: 0.5, wealth: 1000}, {kind: cara, a: 0.02}, prospect]
  allais:
    title: An Allais pair
    description: >-
      Many people take 3,000 for sure over an 80% chance of 4,000, yet a 20% chance of 4,000 over a 25% chance
      of 3,000. Can any utility function explain both?
    lotteries:
      sure 3000: 3000
      80% of 4000: [[4000, 0.8], [0, rest]]
      25% of 3000: [[3000, 0.25], [0, rest]]
      20% of 4000: [[4000, 0.2], [0, rest]]
    agents: [linear, {kind: crra, r: 0.5}, prospect]
    preferences:  # tested against the axioms; {indifferent: [A, B]} states a tie
      - {prefer: sure 3000, over: 80% of 4000}
      - {prefer: 20% of 4000, over: 25% of 3000}

one_shot:
  takeaway:
    title: Pizza or chicken, with sure outcomes
    description: You know where you are, and ordering at a restaurant's door always gets you in. What should you order?
    states: &places [outside Pizza Hut, in Pizza Hut, outside KFC, in KFC, at the billboard]  # named for reuse
    actions: [pizza, chicken]
    transitions:  # state, action, next state; where a pair is unlisted, the state stays
      outside Pizza Hut: {pizza: in Pizza Hut}
      outside KFC: {chicken: in KFC}
    rewards: &meals  # match on state, action, next; later entries win; otherwise 0
      - {next: in Pizza Hut, value: 10}
      - {next: in KFC, value: 8}
  takeaway_by_chance:
    title: Pizza or chicken, when the door may not open
    description: Now ordering gets you in only with probability *p*. Does that change what to order?
    states: *places
    actions: [pizza, chicken]
    parameters: {p: 0.8}  # a name may stand wherever a number does
    transitions:
      outside Pizza Hut: {pizza: {in Pizza Hut: p, outside Pizza Hut: rest}}
      outside KFC: {chicken: {in KFC: p, outside KFC: rest}}
    rewards: *meals
    sweep: {p: {from: 0, to: 1, steps: 101}}
  hut_shaped_roof:
    title: Pizza or chicken, seeing only a roof
    description: >-
      You see a hut-shaped roof, which is Pizza Hut's with probability *p* and otherwise KFC's. KFC is trying
      out a pizza of its own. How sure must you be to order pizza?
    states: [Pizza Hut, KFC]
    actions: [pizza, chicken]
    parameters: {p: 0.8}
    beliefs: {hut-shaped roof: {Pizza Hut: p, KFC: rest}}  # P(state | observation)
    rewards:
      - {state: Pizza Hut, action: pizza, value: 10}
      - {state: KFC, action: chicken, value: 8}
      - {state: KFC, action: pizza, value: 5}
    sweep: {p: {from: 0, to: 1, steps: 101}}
  oil_wildcatter:
    title: The oil wildcatter
    description: A site may be dry, wet or soaking. Should we drill, and how much is a seismic test worth first?
    states: [dry, wet, soaking]
    actions: [drill, leave]
    rewards:
      - {state: dry, action: drill, value: -70}
      - {state: wet, action: drill, value: 50}
      - {state: soaking, action: drill, value: 200}
    prior: {dry: 0.5, wet: 0.3, soaking: 0.2}
    observations:  # P(observation | state)
      dry: {no structure: 0.6, open structure: 0.3, closed structure: 0.1}
      wet: {no structure: 0.3, open structure: 0.4, closed structure: 0.3}
      soaking: {no structure: 0.1, open structure: 0.4, closed structure: 0.5}

ratings:
  lancaster:
    title: Four restaurants in Lancaster
    description: Dodhia et al. ask where to eat in Lancaster, with only one to three ratings of each restaurant to go on.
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
  dinner:
    title: Luke and Tor choose dinner
    description: Luke prefers pizza and Tor prefers KFC, but neither wants to eat alone. How should they choose?
    players: {Luke: [pizza, KFC], Tor: [pizza, KFC]}  # the row player, then the column player
    payoffs:                                          # a line per row; each cell is [Luke's, Tor's]
      - [[10, 8], [0, 0]]
      - [[0, 0], [8, 10]]
    published:  # the slides count three equilibria and mark these two
      - {source: Sanner, table: equilibria, where: {equilibrium: 1, player: Luke}, column: payoff, value: 10, tolerance: 0}
      - {source: Sanner, table: equilibria, where: {equilibrium: 2, player: Luke}, column: payoff, value: 8, tolerance: 0}
  rock_paper_scissors:
    title: Rock, paper, scissors
    description: Every action loses to another. Is there any stable way to play?
    players: {Left: [rock, paper, scissors], Right: [rock, paper, scissors]}
    payoffs:  # numbers are exact as written, so 0.1 and 1/3 would do too
      - [[0, 0], [-1, 1], [1, -1]]
      - [[1, -1], [0, 0], [-1, 1]]
      - [[-1, 1], [1, -1], [0, 0]]
  chicken:
    title: Chicken
    description: Each driver gains by daring if the other swerves, but both lose if both dare. Can a mediator help?
    players: {North: [swerve, dare], South: [swerve, dare]}
    parameters: {crash: 0}  # a name may stand for a number
    payoffs:
      - [[6, 6], [2, 7]]
      - [[7, 2], [crash, crash]]

bandits:

optimisation:
  walkthrough:
    title: A search in one dimension
    description: What do the acquisition functions see, and what goes wrong with exploiting or exploring alone?
    objectives: forrester  # a test function with one input is also shown step by step
    strategies: [ei, gp_ucb, thompson, random, pi, exploit, explore]
    initial: 4             # the starting design, which all strategies share
    budget: 14             # evaluations, the initial ones included
    repeats: 30
  comparison:
    title: EI, GP-UCB and Thompson sampling compared
    description: Do the regret-based strategies find a minimum as well as expected improvement does, and at what cost?
    objectives:            # `target` is the regret that is good enough
      - {kind: branin, target: 0.001, label: Branin}
      - {kind: hartmann6, initial: 10, budget: 60, target: 0.001, label: Hartmann-6}
      - {kind: gp_sample, dimension: 2, target: 0.01, label: GP draws}  # a new function in each repeat
      - {kind: branin, noise_sd: 1, shift: true, target: 0.05, label: noisy Branin}  # `shift` moves the optimum
      # Your own function, or a finished experiment:
      # - {kind: custom, source: "model.py:cost", bounds: {x: [0, 1], y: [-5, 5]}, goal: minimise}
      # - {kind: table, data: runs.csv, inputs: [ligand, temperature], output: yield, goal: maximise}
    strategies: [ei, {kind: gp_ucb, beta: 2}, thompson, random]
    initial: 5
    budget: 40
    repeats: 30
  beta:
    title: Where GP-UCB matches EI
    description: GP-UCB is said to perform like expected improvement. For which β is that so, and is the theory's schedule among them?
    objectives: {kind: branin, target: 0.001, label: Branin}
    strategies:
      - ei
      - {kind: gp_ucb, beta: beta, label: gp_ucb}
      - {kind: gp_ucb, beta: srinivas, label: gp_ucb (schedule)}
    sweep: {beta: [0.5, 1, 2, 3, 4, 6, 10]}
    initial: 5
    budget: 40
    repeats: 30
  # For advice on a real experiment, give its results so far in place of objectives:
  # what_next:
  #   observations: {data: runs.csv, inputs: [ligand, temperature], output: yield, goal: maximise}
  #   bounds: {temperature: [80, 130]}
  #   suggest: 5
