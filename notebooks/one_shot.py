# %% [markdown]
# # One-shot decisions
#
# Edit the settings below and run all cells. The pipeline runs this notebook once for each scenario.

# %% [markdown] tags=["method"]
# Once rewards stand for utilities, a single decision is a matter of arithmetic. Following Sanner (2008), a
# model $\langle S, O, A, Z, T, R \rangle$ has states, observations and actions; the chance
# $Z = P(o \mid s)$ of each observation; the chance $T = P(s' \mid s, a)$ of each next state; and a reward
# $R(s, a, s')$. Where no transition is listed, the state stays as it was. Only uncertain
# numbers are simulated.
#
# ### The policy
#
# In a state that is known, an action is worth
#
# $$Q(s, a) = \sum_{s'} P(s' \mid s, a) \, R(s, a, s').$$
#
# When the state is hidden, a prior and an observation give the *belief*
# $P(s \mid o) \propto P(o \mid s) \, P(s)$, and an action is worth
#
# $$Q(o, a) = \sum_s P(s \mid o) \, Q(s, a).$$
#
# The *policy* takes an action of highest worth, and all that tie are reported. A scenario may give
# $P(s \mid o)$ directly, in place of a prior and $Z$.
#
# ### The value of information
#
# Acting on the prior alone, after the observation, and knowing the state are worth
#
# $$V_0 = \max_a \sum_s P(s) \, Q(s, a),$$
#
# $$V_1 = \sum_o P(o) \max_a Q(o, a),$$
#
# $$V_2 = \sum_s P(s) \max_a Q(s, a).$$
#
# The expected value of sample information (EVSI) is $V_1 - V_0$, the most that the observation is worth
# paying for. It lies between 0 and the expected value of perfect information (EVPI), $V_2 - V_0$.
#
# ### Without probabilities
#
# Under *strict uncertainty* the states have no probabilities. *Maximin* then takes the action whose worst
# $Q(s, a)$ is highest. *Minimax regret* takes the one whose largest regret, $\max_b Q(s, b) - Q(s, a)$, is
# lowest. *Maximax* looks at each action's best $Q(s, a)$, *Hurwicz* at a blend of its best and worst, and
# *Laplace* at their plain average.
#
# ### Uncertain numbers
#
# Where rewards depend on uncertain numbers $\theta$, each draw of them is an equally likely state. Learning
# only some, $\phi$, is worth
#
# $$\mathrm{EVPPI} = E_\phi \max_a E[R_a \mid \phi] - \max_a E[R_a].$$
#
# Following Strong, Oakley and Brennan (2014), the inner expectation is estimated by regression on the draws.
#
# ### Sweeps
#
# As one probability or reward moves, each action's worth, times the chance of the observation, is a
# polynomial in it. The policy changes where two of these cross, so the points of change are roots, found
# exactly and not read off a grid.

# %% tags=["parameters"]
settings = """
states: [dry, wet]
actions: [drill, leave]
rewards: [{state: dry, action: drill, value: -70}, {state: wet, action: drill, value: 110}]
parameters: {p: 0.5}
prior: {wet: p, dry: rest}
observations: {dry: {flat: 0.6, dome: 0.4}, wet: {flat: 0.2, dome: 0.8}}
sweep: {p: {from: 0, to: 1, steps: 101}}
"""
seed = 1
folder = "."  # where the settings' relative paths start

# %% [markdown]
# ## The result
#
# `run` takes the settings as YAML or as a dictionary. Left at the end of a cell, a result shows its section
# of the report.

# %%
from decision_studies import one_shot

result = one_shot.run(settings, seed, folder=folder)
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
# This is the first.

# %%
next(iter(result.tables.values()))
