# yaml-language-server: $schema=config.schema.json
#
# One section per study, and in it one entry per scenario. Edit, then run `snakemake --cores 8`:
# only what changed is rerun. docs/reference.md lists every key.
title: Decisions under uncertainty
abstract: >-
  Six studies of choosing when the outcome is uncertain, after the slides of Dodhia et al. and of Sanner. The four
  central findings come first. Then come the rest, and the slides' own claims, each checked by computation.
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
      - {source: Dodhia et al., says: "Keeping $50 and the flip are worth the same, to a risk-neutral agent",
         table: summary, where: {agent: linear}, column: certainty_equivalent, value: 50}
      - {source: Dodhia et al., says: "Keeping $50 and the flip are worth the same, to the other agents",
         table: summary, where: {agent: [log, crra, cara, prospect, elicited], lottery: flip}, column: certainty_equivalent, value: 50}
  coin_flip_in_losses:
    title: Pay $50, or flip a coin
    description: The same bet in a mirror. You owe $50, and may instead flip a coin to owe $25 or $75.
    discussion: >-
      To show risk-seeking in losses, Dodhia et al. set a sure loss of 50 against losing 25 or 50. The mirror image of
      their bet in gains, which keeps the expected values equal, loses 25 or 75.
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
  lunch:
    title: Outcomes that are not money
    description: You would take pizza over a 40% chance of steak, but not over an 80% chance. What is pizza worth to you?
    lotteries:  # an outcome may be a name, or another lottery
      slice: pizza
      long odds: {steak: 0.4, nothing: rest}
      short odds: {steak: 2/3, long odds: rest}
    preferences: [{prefer: slice, over: long odds}, {prefer: short odds, over: slice}, {prefer: steak, over: nothing}]
  savings:
    title: A small portfolio
    description: Four invented years of shares, bonds and cash.
    portfolio:
      data: {shares: [0.3, -0.2, 0.1, 0.04], bonds: [0.02, 0.06, -0.04, 0.05], cash: [0.01, 0.01, 0.01, 0.01]}  # or a file
    agents: [{kind: crra, r: 3}, log]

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
    discussion: Sanner's model is defined by $P(o \mid s)$, but this example of his gives $P(s \mid o)$ directly.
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
    featured: true  # leads the report's opening, with its main figure
    discussion: >-
      The Gibbs sampler follows the slides' full conditionals, in which $\kappa$ multiplies the variance; their joint
      density is written with $\kappa$ elsewhere. The quantile here is that of the predictive law, which is not the
      average of each draw's own quantile.
    data: {McDonalds: [4, 5], Sultan: [2, 6], Blue Moon: [5], QSF: [3, 5, 6]}  # or a CSV, TSV or xlsx file
    scale: [0, 10]
    prior: {m: 5, kappa: 1, alpha: 1, beta: 1}
    threshold: 6    # also rank by the chance of a rating above this,
    quantile: 0.75  # and by this quantile
    agent: {kind: cara, a: 0.5}  # and by the expected utility of a cautious diner
    sweep:          # one parameter of the prior at a time: a list, or a range
      m: {from: 0, to: 10, steps: 101}
      kappa: {from: 0.1, to: 10, steps: 41, log: true}
      alpha: {from: 0.5, to: 10, steps: 41, log: true}
      beta: {from: 0.1, to: 10, steps: 41, log: true}
    cross: [m, kappa]  # and these two together, as a map
    gibbs: {chains: 1000, steps: 1000, draws: 1000}
    published:      # any scenario may set a paper's values beside its own; these carry Monte Carlo error
      - {source: Dodhia et al., says: The expected rating of McDonalds,
         table: summary, where: {option: McDonalds}, column: mean, value: 4.6748, tolerance: 0.07}
      - {source: Dodhia et al., says: The expected rating of Sultan,
         table: summary, where: {option: Sultan}, column: mean, value: 4.3371, tolerance: 0.07}
      - {source: Dodhia et al., says: The expected rating of Blue Moon,
         table: summary, where: {option: Blue Moon}, column: mean, value: 5.004, tolerance: 0.07}
      - {source: Dodhia et al., says: The expected rating of QSF,
         table: summary, where: {option: QSF}, column: mean, value: 4.7349, tolerance: 0.07}
      - {source: Dodhia et al., says: "Blue Moon is the best, by its expected rating and its 0.75-quantile",
         table: models, where: {model: normal, criterion: [mean, quantile]}, column: option, value: Blue Moon}
      - {source: Dodhia et al., says: "Blue Moon is the best, by the chance of a rating above 6",
         table: models, where: {model: normal, criterion: p_above}, column: option, value: Blue Moon}
      - {source: Dodhia et al., says: "The best changes from QSF to Blue Moon at m = 4",
         table: switches, where: {parameter: m, criterion: mean, before: QSF, after: Blue Moon}, column: value, value: 4}
      - {source: Dodhia et al., says: "α, β and κ do not change the best, by the expected rating",
         table: extremes, where: {parameter: [alpha, beta, kappa], criterion: mean, place: best}, column: option, value: Blue Moon}
      - {source: Dodhia et al., says: "α, β and κ do not change the best, by the other two criteria",
         table: extremes, where: {parameter: [alpha, beta, kappa], criterion: [p_above, quantile], place: best}, column: option, value: Blue Moon}
      - {source: Dodhia et al., says: "Sultan is always the worst, by the expected rating",
         table: extremes, where: {criterion: mean, place: worst}, column: option, value: Sultan}

games:
  dinner:
    title: Luke and Tor choose dinner
    description: Luke prefers pizza and Tor prefers KFC, but neither wants to eat alone. How should they choose?
    players: {Luke: [pizza, KFC], Tor: [pizza, KFC]}  # the row player, then the column player
    payoffs:                                          # a line per row; each cell is [Luke's, Tor's]
      - [[10, 8], [0, 0]]
      - [[0, 0], [8, 10]]
    discussion: >-
      Each maximin value here uses that player's own payoffs; Sanner's slides write the first player's in both. The
      device that the slides describe is one that both players observe, which is a public coin.
    published:
      - {source: Sanner, says: "Luke and Tor have three equilibria",
         table: census, column: equilibria, value: 3}
      - {source: Sanner, says: "Luke gets 10 when both choose pizza",
         table: equilibria, where: {equilibrium: 1, player: Luke}, column: payoff, value: 10, tolerance: 0}
      - {source: Sanner, says: "Luke gets 8 when both choose KFC",
         table: equilibria, where: {equilibrium: 2, player: Luke}, column: payoff, value: 8, tolerance: 0}
      - {source: Sanner, says: "Randomising raises the maximin value from 0",
         table: maximin, where: {strategy: mixed}, column: value, above: 0}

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
  volunteers:
    title: Three volunteers
    description: >-
      Three neighbours see a fire. If anyone calls for help, all gain 4; a call costs its maker 1. Who calls?
    players: {First: [call, wait], Second: [call, wait], Third: [call, wait]}
    payoffs:  # by each player's action in turn, then by player
      - [[[3, 3, 3], [3, 3, 4]], [[3, 4, 3], [3, 4, 4]]]
      - [[[4, 3, 3], [4, 3, 4]], [[4, 4, 3], [0, 0, 0]]]

bandits:
  regret:
    title: UCB1 against Thompson sampling
    description: Two slot machines pay with unknown chances. Which policy has less *regret*, the winnings lost while it finds the better one?
    environments:  # every environment meets every policy at every horizon, on the same luck
      - {kind: bernoulli, means: [0.5, 0.55], label: close}
      - {kind: bernoulli, means: [0.05, 0.95], label: far apart}
    policies: [ucb1, {kind: thompson, prior: [2, 2]}]  # a bare name is that kind with its defaults
    horizons: [1000, 10000]
    repeats: 500
    exact: true    # also the exact law of regret, where it is within reach
    featured: true
    discussion: >-
      Only arms with $\Delta_k > 0$ add to regret. The slides of Dodhia et al. write this condition with the opposite sign.
    published:
      - {source: Dodhia et al., says: "UCB1's mean regret, as a share of the bound of Auer et al.",
         table: summary, where: {policy: ucb1}, column: bound_share, below: 1}
  priors:
    title: Thompson's prior
    description: How much does the prior matter, and what does a confident mistake cost?
    featured: true
    environments: {kind: bernoulli, means: [0.5, 0.55]}
    policies:      # Beta(a, b) for both arms, or one pair for each
      - {kind: thompson, prior: [1, 1], label: weak}
      - {kind: thompson, prior: [50, 50], label: strong}
      - {kind: thompson, prior: [18, 2], label: optimistic}
      - {kind: thompson, prior: [2, 18], label: pessimistic}
      - {kind: thompson, prior: [[14, 6], [6, 14]], label: misleading}
    horizons: 1000
    repeats: 500
    exact: true
  prior_map:
    title: A map of Thompson's prior
    description: Which Beta(a, b) priors are safe for the same two close arms?
    environments: {kind: bernoulli, means: [0.5, 0.55]}
    policies: {kind: thompson, prior: [a, b]}  # a name may stand for any number,
    sweep:                                     # and the swept names are crossed
      a: {from: 0.25, to: 64, steps: 9, log: true}
      b: {from: 0.25, to: 64, steps: 9, log: true}
    margin: 0.2    # a prior counts as safe if its regret is within this share of the lowest
    horizons: 1000
    repeats: 500
  gap:
    title: The hardest gap
    description: One arm pays half the time and the other with chance p. A small gap costs little and a large one is soon seen, so where is regret worst?
    environments: {kind: bernoulli, means: [0.5, p]}
    policies: [ucb1, thompson]
    sweep: {p: {from: 0.5, to: 0.9, steps: 21}}
    horizons: 1000
    repeats: 500
  many_arms:
    title: Many arms
    description: Do the policies that do well on two arms cope with ten, or a hundred?
    environments:
      - {kind: bernoulli, means: [0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65], label: 10 arms}
      - {kind: bernoulli, means: uniform, arms: 100, label: 100 arms}  # drawn afresh for each repeat
    policies: [uniform, greedy, epsilon_greedy, explore_then_commit, ucb1, moss, kl_ucb, imed, thompson, gittins, exp3, tsallis_inf]
    horizons: 3000
    repeats: 500
  prizes:
    title: Machines that pay different amounts
    description: Can a policy find the best machine when its edge lies in a rare jackpot, or is buried in noise?
    environments:
      - kind: prizes
        label: jackpot
        arms:      # [prize, probability] pairs for each arm
          - [[1, 1]]
          - [[0, 0.4], [2, 0.6]]
          - [[0, 0.7], [2, 0.2], [10, 0.1]]
      - {kind: gaussian, means: [1, 1.2, 1.4], sd: 2, label: normal}
    policies: [greedy, ucb1, moss, kl_ucb, imed, thompson]  # each takes the scale or model that fits
    horizons: 5000
    repeats: 500
  changing:
    title: Means that change
    description: When a neglected arm becomes the best, and later fails, which policies notice?
    environments:
      - {kind: switching, means: [[0.5, 0.3, 0.1], [0.5, 0.3, 0.9], [0.5, 0.8, 0.2]], at: [2000, 4000]}
      - {kind: drifting, means: [[0.5, 0.3, 0.1], [0.5, 0.3, 0.9], [0.5, 0.8, 0.2]]}
    policies: [ucb1, thompson, exp3, sliding_window_ucb, discounted_thompson]
    horizons: 6000
    repeats: 500
  adversary:
    title: An adversary
    description: The house lowers the chances of whichever arms were played most of late. What is left of each policy's skill?
    environments: {kind: adversary, means: [0.9, 0.7, 0.5], strength: 0.8, memory: 200}
    policies: [uniform, greedy, ucb1, thompson, exp3, tsallis_inf, sliding_window_ucb, discounted_thompson]
    horizons: 5000
    repeats: 500
  trial:
    title: A small clinical trial
    description: In the 1948 streptomycin trial, 38 of 55 treated patients improved, against 17 of 52 controls. At those rates, how many more would adaptive allocation have helped, and at what cost in evidence?
    environments: {kind: bernoulli, means: [38/55, 17/52], names: [streptomycin, control]}  # or add delay, batch, run_in
    policies: [uniform, explore_then_commit, ucb1, thompson, gittins, bayes_optimal]
    horizons: 107
    repeats: 500
    exact: true
    null_repeats: 20000  # runs with the arms made equal, to calibrate the test
    trial: {control: control}  # add looks to stop early, or power to find the least size
  # For advice on an A/B test that is running, give its results so far in place of environments:
  # today:
  #   observations: {data: ab.csv, arm: variant, successes: clicks, trials: views, control: old}
  optimum:
    title: The distance from optimal
    description: In 60 rounds on two arms the best policy can be computed. How near do the simple ones come?
    environments:
      - {kind: bernoulli, means: uniform, arms: 2, label: drawn from the prior}
      - {kind: bernoulli, means: [0.3, 0.5], label: fixed}
    policies: [bayes_optimal, gittins, thompson, ucb1, greedy]
    horizons: 60
    repeats: 5000
    exact: true
    published:
      - {source: "Jacko, BinaryBandit", says: "The most expected wins in 60 rounds, over a uniform prior",
         table: optimality, column: wins_under_prior, value: 38.562343246635564, tolerance: 1e-9}
      - {source: "Jacko, BinaryBandit", says: "The Bayes-optimal policy's expected wins at means 0.3 and 0.5",
         table: exact_summary, where: {policy: bayes_optimal}, column: total_reward, value: 27.667781619675154, tolerance: 1e-5}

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
    title: EI, GP-UCB and Thompson sampling
    description: Do the regret-based strategies find a minimum as well as expected improvement does, and at what cost?
    objectives:            # `target` is the regret that is good enough
      - {kind: branin, target: 0.001}
      - {kind: hartmann6, initial: 10, budget: 60, target: 0.001}
      - {kind: gp_sample, dimension: 2, target: 0.01, label: gp_sample}  # a new function in each repeat
      - {kind: hartmann3, noise_sd: 0.1, shift: true, target: 0.01, label: noisy hartmann3}  # `shift` moves the optimum
      - {kind: gp_sample, dimension: 2, noise_sd: 0.1, label: noisy gp_sample}
      - {kind: ackley, dimension: 2, shift: true}
      - {kind: levy, dimension: 6, shift: true, initial: 10}
      # Your own function, or a finished experiment:
      # - {kind: custom, source: "model.py:cost", bounds: {x: [0, 1], y: [-5, 5]}, goal: minimise}
      # - {kind: table, data: runs.csv, inputs: [ligand, temperature], output: yield, goal: maximise}
    strategies: [ei, {kind: gp_ucb, beta: 2}, thompson, random]
    initial: 5
    budget: 40
    repeats: 30
    theory: true           # also check GP-UCB's regret bound, and how fast the points close in
    featured: true
    published:
      - {source: Dodhia et al., says: "GP-UCB's cumulative regret stays under its bound with high probability",
         table: bound, where: {evaluation: 40}, column: within, above: 0.9}
      - {source: Dodhia et al., says: "GP-UCB performs similarly to expected improvement, at β = 2 over seven objectives",
         table: against_baseline, where: {is_overall: true, strategy: gp_ucb, measure: evaluations_needed}, column: verdict, value: similar}
      - {source: Dodhia et al., says: "Expected improvement over-exploits, so GP-UCB and Thompson sampling should need fewer evaluations",
         table: against_baseline, where: {is_overall: true, strategy: [gp_ucb, thompson], measure: evaluations_needed}, column: verdict, value: better}
      - {source: Dodhia et al., says: "GP-UCB and Thompson sampling converge: the share of runs that reach the target on Branin",
         table: summary, where: {objective: branin, strategy: [gp_ucb, thompson]}, column: reached, above: 0.9}
  beta:
    title: Where GP-UCB matches EI
    description: GP-UCB is said to perform like expected improvement. For which β is that so, and is the theory's schedule among them?
    objectives: {kind: gp_sample, dimension: 2, target: 0.01}
    strategies:
      - ei
      - {kind: gp_ucb, beta: beta, label: gp_ucb}  # a swept name may stand for any number
      - {kind: gp_ucb, beta: theorem, label: gp_ucb (theorem)}
      - {kind: gp_ucb, beta: srinivas, label: gp_ucb (tutorial)}
    sweep: {beta: [0, 1, 2, 3, 4, 6, 10]}
    initial: 5
    budget: 40
    repeats: 30
    discussion: >-
      Dodhia et al. report that GP-UCB performs similarly to EI, and propose a simulation study. How far that holds
      depends on $\beta$, so it is a factor of the study here. Two schedules let $\beta$ grow with each evaluation:
      that of Srinivas et al.'s theorem, and that of the tutorial by Brochu et al.
    published:
      - {source: Dodhia et al., says: "GP-UCB performs similarly to expected improvement, at every β from 0 to 10",
         table: against_baseline, where: {strategy: gp_ucb, measure: evaluations_needed}, column: verdict, value: similar}
  # To tune a function of your own:
  # tune:
  #   optimise: {source: "model.py:score", goal: maximise}
  #   bounds: {rate: {from: 1e-5, to: 1, log: true}, depth: {from: 2, to: 12, step: 1}}
  # For advice on a real experiment, give its results so far in place of objectives:
  # what_next:
  #   observations: {data: runs.csv, inputs: [ligand, temperature], output: yield, goal: maximise}
  #   bounds: {temperature: [80, 130]}
  #   suggest: 5
