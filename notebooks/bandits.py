# %% [markdown]
# # Multi-armed bandits
#
# Edit the settings below and run all cells. The pipeline runs this notebook once for each scenario.

# %% [markdown] tags=["method"]
# In each of the rounds $t = 1, \dots, T$ a *policy* pulls one of $K$ arms and sees only that arm's reward. It
# does not know the arms' means $\mu_k$, so it must trade learning about them against earning from them. Its
# *regret* is what it loses, in expectation, against always pulling the best arm:
#
# $$R = \sum_k \Delta_k N_k(T), \qquad \Delta_k = \mu^* - \mu_k.$$
#
# Here $N_k(T)$ counts the pulls of arm $k$, and only arms with $\Delta_k > 0$ contribute.
# Regret varies from run to run, so it has a whole
# law and not just a mean. When means change, it is measured against the best arm of each round.
#
# ### Policies
#
# *UCB1* pulls each arm once, and then the arm whose observed mean $\bar{x}_k$ has the highest upper bound,
#
# $$\bar{x}_k + \sqrt{2 \ln t / N_k}.$$
#
# *Thompson sampling* draws a mean for each arm from its posterior, and pulls the highest. After $w_k$ wins
# and $l_k$ losses, under a $\text{Beta}(a, b)$ prior, the draw is
#
# $$\theta_k \sim \text{Beta}(a + w_k, b + l_k).$$
#
# Ties are broken uniformly at random. The other policies fall into five families.
#
# - **Baselines.** *Uniform play* never learns. *Greedy play* pulls the best arm so far, and *ε-greedy*
#   sometimes a random one. *Explore-then-commit* tests evenly, then keeps to the winner.
# - **Sharper bounds.** *MOSS* tunes its bonus to the horizon. *KL-UCB* and *IMED* measure doubt by the
#   Kullback–Leibler divergence.
# - **Planning.** *Bayes-optimal play* has the most expected wins over its prior, by backward induction.
#   *The Gittins index* does the same for wins discounted by $\gamma$ a round (0.99 by default), looking
#   $10 + 4/(1 - \gamma)$ pulls ahead.
# - **Randomised.** *Exp3* and *Tsallis-INF* draw arms from weights, and keep their guarantees against an
#   adversary.
# - **Forgetting.** *Sliding-window UCB* and *discounted Thompson sampling* discount old rewards, for means
#   that change.
#
# ### Simulation, and the exact law
#
# Within a repeat, all policies meet the same means, and an arm's $n$th pull is equally lucky for each.
# Differences between policies are therefore paired. Their 95% intervals hold jointly over a scenario's
# comparisons (Bonferroni). A difference is *too small to matter* if its whole interval lies within a margin,
# by default 5% of the lowest mean regret. If the interval neither does that nor excludes zero, the repeats
# needed to detect it with 80% power are given.
#
# For two Bernoulli arms, the law of regret can be computed with no Monte Carlo error, by pushing probability
# forward over the counts of pulls and wins. States too unlikely to follow are dropped, and their total is
# stated.
#
# Theory gives two curves, which are drawn only where they lie below the regret of uniform play: the bound on
# UCB1's mean regret, and the Lai–Robbins rate, which no consistent policy can beat as $T \to \infty$, though
# many do at a finite $T$. Over the worse arms they are
#
# $$\sum_k \left( \frac{8 \ln T}{\Delta_k} + \left(1 + \frac{\pi^2}{3}\right) \Delta_k \right),$$
#
# $$\sum_k \frac{\Delta_k \ln T}{\text{KL}(\mu_k, \mu^*)}.$$
#
# ### Trials
#
# A policy leaves an arm that starts unluckily, so observed means are biased, and the usual tests no longer
# have their stated level. A trial is therefore also played with all arms alike, which gives its true
# *family-wise error*, the chance of any false claim. One set of such runs finds the threshold that holds the
# error at its level, and a fresh set confirms it. *Calibrated* power uses that threshold. A trial that may
# stop early does so once an arm's posterior probability of being best passes a threshold.
#
# ### A running test
#
# Each arm's rate has a Beta posterior, and the mean of an amount has Student's $t$. An arm's probability of
# being best, and its *expected loss* $E[\max_j \mu_j - \mu_k]$, are integrals over these, found by
# quadrature.

# %% tags=["parameters"]
settings = """
environments: {kind: bernoulli, means: [0.5, 0.55]}
policies: [ucb1, {kind: thompson, prior: [2, 2]}]
horizons: 200
repeats: 500
exact: true
"""
seed = 1
folder = "."  # where the settings' relative paths start

# %% [markdown]
# ## The result
#
# `run` takes the settings as YAML or as a dictionary. Left at the end of a cell, a result shows its section
# of the report.

# %%
from decision_studies import bandits

result = bandits.run(settings, seed, folder=folder)
result

# %% [markdown]
# ## Going further
#
# `result.finding` is the answer as text. `result.plot(name)` gives a matplotlib figure to adjust or save,
# and `result.to_latex(name)` a table for a paper. These are the names:

# %%
print("Figures:", *result.figures)
print("Tables:", *result.tables)

# %% [markdown]
# Each table is a pandas DataFrame.
# In a simulation `final` keeps every run, so any statistic of regret is a line away. The first table is the
# main one.

# %%
next(iter(result.tables.values())).head(12)
