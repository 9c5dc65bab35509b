# %% [markdown]
# # Games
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
# Each uses their own payoffs. An action is *strictly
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
# the largest smaller payoff) and the one with the *worst total*. A device that both
# players observe, a *public coin*, can only choose among Nash equilibria; *private advice* can do more.
#
# ### More players
#
# The definitions carry over, with the others' joint choice in place of the column. But a mixed equilibrium
# now solves polynomial equations, and may be irrational. These are solved numerically for every set of
# actions that the players might use, and each solution is checked against every deviation.

# %% tags=["parameters"]
settings = """
players: {North: [swerve, dare], South: [swerve, dare]}
payoffs: [[[6, 6], [2, 7]], [[7, 2], [0, 0]]]
"""
seed = 1
folder = "."  # where the settings' relative paths start

# %% [markdown]
# ## The result
#
# `run` takes the settings as YAML or as a dictionary. Left at the end of a cell, a result shows its section
# of the report.

# %%
from decision_studies import games

result = games.run(settings, seed, folder=folder)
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
# An equilibrium has a row for each action, with its probability as an exact fraction.

# %%
result.equilibria.query("probability != '0'")
