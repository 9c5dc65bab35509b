# %% [markdown]
# # Games between two players
#
# Edit the settings below and run all cells. The pipeline runs this notebook once for each scenario.

# %% [markdown] tags=["method"]
# Here the uncertainty is another person. One player picks a row $i$ while the other picks a column $j$, and
# they get $A_{ij}$ and $B_{ij}$. Each may randomise, by a *mixed strategy*: $x$ over rows, $y$ over columns.
#
# ### Playing safe
#
# A player's *maximin* value is the most that they can guarantee, whatever the other does:
#
# $$\max_x \min_j \sum_i x_i A_{ij}, \qquad \max_y \min_i \sum_j B_{ij} y_j.$$
#
# Each uses their own payoffs; Sanner's slides write the first player's in both. An action is *strictly
# dominated* if some strategy pays more against everything that the other might do, and *weakly* if one never
# pays less and sometimes pays more. Removing strictly dominated actions, round after round, loses no
# equilibrium.
#
# ### Nash equilibria
#
# In a *Nash equilibrium* neither player gains by changing strategy alone, so each uses only best responses:
#
# $$(Ay)_i = \max_k (Ay)_k \quad \text{if} \quad x_i > 0,$$
#
# and likewise for $y$. Ties in the payoffs can join equilibria into a continuum, whose corners are called
# *extreme*; an isolated equilibrium is extreme too. All of them are found, as exact fractions, by listing the
# vertices of each player's best-response polyhedron and pairing those that meet this condition.
#
# ### Correlated equilibria
#
# Suppose that a trusted device draws a cell with probability $p_{ij}$, and tells each player only their own
# action. This is a *correlated equilibrium* if neither gains by ignoring the advice: for any rows $i$, $k$,
#
# $$\sum_j p_{ij} (A_{ij} - A_{kj}) \geq 0,$$
#
# and likewise for columns. Linear programmes find the one with the *best total* payoff, the *fairest* (with
# the largest smaller payoff) and the one with the *worst total*. The slides describe a device that both
# players observe. Such a *public coin* can only choose among Nash equilibria; *private advice* can do more.

# %% tags=["parameters"]
settings = """
players: {North: [swerve, dare], South: [swerve, dare]}
payoffs: [[[6, 6], [2, 7]], [[7, 2], [0, 0]]]
"""
seed = 1
folder = "."  # where the settings' relative paths start

# %%
from decision_studies import games
from decision_studies.games import displays, findings
from decision_studies.games.figures import payoff_table, reach
from decision_studies.presentation.page import Page

page = Page(games.STUDY, settings, seed, folder)
scenario, result = page.scenario, page.result

page.question(findings.question(scenario))
page.finding(findings.finding(result))

# %% [markdown]
# ## Best responses and dominated actions

# %%
page.figure(
    payoff_table.figure(scenario, result), "payoffs", payoff_table.caption(scenario, result), "responses"
)
page.text(findings.dominance(scenario, result))
if len(result.dominated):
    page.table(displays.dominated(result), "Dominated actions, and what beats each.", "dominated")

# %% [markdown]
# ## Playing safe

# %%
page.text(findings.safety(result))
page.table(displays.maximin(result), "Maximin strategies, with probabilities in brackets.", "maximin")

# %% [markdown]
# ## Nash equilibria

# %%
page.table(
    displays.equilibria(scenario, result),
    "Every extreme Nash equilibrium. The data file holds each number as an exact fraction.",
    "equilibria",
)
page.text(findings.continuum(result))
page.text(findings.dilemma(result))

# %% [markdown]
# ## What coordination adds

# %%
page.text(findings.coordination(result))
points = reach.points(scenario, result)
page.figure(reach.figure(scenario, points), "reach", reach.caption(points), points)
page.table(
    displays.correlated(scenario, result),
    "Correlated equilibria: the pairs of actions that each advises, with their probabilities.",
    "correlated",
)
