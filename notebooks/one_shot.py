# %% [markdown]
# # One-shot decisions
#
# Edit the settings below and run all cells. The pipeline runs this notebook once for each scenario.

# %% [markdown] tags=["method"]
# Once rewards stand for utilities, a single decision is a matter of arithmetic. Following Sanner (2008), a
# model $\langle S, O, A, Z, T, R \rangle$ has states, observations and actions; the chance
# $Z = P(o \mid s)$ of each observation; the chance $T = P(s' \mid s, a)$ of each next state; and a reward
# $R(s, a, s')$. Where no transition is listed, the state stays as it was. Nothing in this chapter is
# simulated.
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
# The *policy* takes an action of highest worth, and all that tie are reported. Sanner defines $Z$ as
# $P(o \mid s)$, and in the example gives $P(s \mid o)$ directly. A scenario may give either; the first
# needs a prior.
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
# lowest.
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

# %%
from decision_studies import one_shot
from decision_studies.one_shot import figures, findings, tree
from decision_studies.presentation.page import Page

page = Page(one_shot.STUDY, settings, seed, folder)
scenario, result = page.scenario, page.result

page.question(findings.question(scenario))
page.finding(findings.finding(scenario, result))

# %% [markdown]
# ## The policy

# %%
if len(leaves := tree.leaves(scenario, result)):
    page.figure(tree.draw(scenario, result, leaves), "tree", findings.tree_caption(scenario, leaves), leaves)
else:
    page.figure(figures.shares(scenario, result), "policy", findings.shares_caption(result), "policy")
if scenario.blind:
    page.table(findings.prior_table(result), "Each action's value on the prior.", "prior_policy")
else:
    page.table(findings.policy_table(scenario, result), "The policy and its values.", "policy")
page.text(findings.impossible(scenario, result))

# %% [markdown]
# ## Beliefs, and what information is worth

# %%
if figures.has_legible_beliefs(scenario):
    caption = "What is believed about the state, before the observation and after each of its results."
    page.figure(figures.beliefs(scenario, result), "beliefs", caption, "beliefs")
page.text(findings.information(scenario, result))

# %% [markdown]
# ## Where the policy changes

# %%
page.text(findings.sweeps(scenario, result))
if panels := figures.sweep_panels(scenario, result):
    data = figures.sweep_data(scenario, panels)
    page.figure(figures.action_values(panels, data), "sweep", findings.sweep_caption(scenario, panels), data)
if scenario.prior and scenario.sweep and result.information_sweep.evpi.any():
    caption = "What information adds to acting on the prior alone, at each point of the sweep."
    page.figure(figures.information_values(scenario, result), "information", caption, "information_sweep")

# %% [markdown]
# ## Without probabilities

# %%
if findings.has_strict_case(scenario):
    page.text(findings.strict(scenario, result))
    page.table(findings.strict_table(result), "Each action at its worst, over all states.", "strict")
