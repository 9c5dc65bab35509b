# %% [markdown]
# # Utility and risk
#
# Edit the settings below and run all cells. The pipeline runs this notebook once for each scenario.

# %% [markdown] tags=["method"]
# A *lottery* pays the outcome $x_i$ with probability $p_i$. Two lotteries with the same expected value need
# not be equally welcome, and this chapter measures the difference. Nothing in it is simulated.
#
# ### Expected utility
#
# An agent with utility $u$ chooses the lottery with the highest *certainty equivalent* $c$, the sure amount
# that is just as good:
#
# $$u(c) = \sum_i p_i u(x_i).$$
#
# The *risk premium* is the expected value minus $c$. Curvature sets the attitude to risk, and slope does not:
# a concave $u$ is averse to risk, a convex one seeks it, and $a u + b$ with $a > 0$ makes the same choices as
# $u$. With wealth $W$, the agents are
#
# - **linear**: $u(x) = x$;
# - **log**: $u(x) = \ln (W + x)$;
# - **crra**, constant relative risk aversion: $u(x) = (W + x)^{1 - r} / (1 - r)$;
# - **cara**, constant absolute risk aversion: $u(x) = (1 - e^{-a x}) / a$;
# - **elicited** by standard gambles: $u(x)$ is the chance of a best prize, against a worst, that a person
#   finds as good as $x$ for sure. It is straight between their answers.
#
# ### Prospect theory
#
# The **prospect** agent follows Tversky and Kahneman (1992). It measures outcomes from a reference point, and
# values a gain $z$ at $z^\alpha$ and a loss $z$ at $-\lambda z^\beta$: an S-curve that is steeper for losses.
# It also distorts the chance $p$ of a gain at least that large, to
#
# $$w(p) = \frac{p^\gamma}{(p^\gamma + (1 - p)^\gamma)^{1 / \gamma}},$$
#
# and of a loss likewise, with $\delta$ for $\gamma$. Each outcome is weighted by the step that it adds to
# $w$. The defaults are their estimates: $\alpha = \beta = 0.88$, $\lambda = 2.25$, $\gamma = 0.61$ and
# $\delta = 0.69$.
#
# ### Dominance
#
# Some comparisons need no particular agent. Lottery $A$ dominates $B$ to *first order* if their distribution
# functions differ and $F_A(x) \le F_B(x)$ for every $x$; every increasing utility then prefers $A$. It
# dominates to *second order* if they differ and, for every $x$,
#
# $$\int_{-\infty}^x F_A(t) \, dt \le \int_{-\infty}^x F_B(t) \, dt;$$
#
# every increasing, strictly concave utility then prefers $A$.
#
# ### The axioms
#
# By von Neumann and Morgenstern's theorem, preferences maximise some expected utility exactly when they are
# complete, transitive, continuous and *independent*: mixing two lotteries with the same third one, in the
# same proportion, never reverses their order. Each stated preference is a linear inequality in the
# utilities of the outcomes, so a linear programme either finds a utility that explains them all, or shows
# that some conflict. No step of this needs the outcomes to be money. On a scale from 0 for the worst outcome
# to 1 for the best, an outcome's utility is the $p$ of the continuity axiom: the chance of the best, against
# the worst, that is as good. Further linear programmes find its least and greatest possible values.
#
# ### Portfolios
#
# With returns $R_{tj}$ for asset $j$ in each of $T$ equally likely periods, the best weights maximise
#
# $$\frac{1}{T} \sum_t u \Big( 1 + \sum_j w_j R_{tj} \Big),$$
#
# where the weights sum to 1, and each lies between 0 and a cap. For a concave $u$ a local maximum is global.
# Weights that are fitted to the past flatter themselves there, so a *backtest* judges them on later periods.

# %% tags=["parameters"]
settings = """
lotteries: {keep: 50, flip: [[75, 0.5], [25, 0.5]]}
agents: [linear, log, {kind: cara, a: 0.02}, {kind: prospect, reference: 50}]
"""
seed = 1
folder = "."  # where the settings' relative paths start

# %% [markdown]
# ## The result
#
# `run` takes the settings as YAML or as a dictionary. Left at the end of a cell, a result shows its section
# of the report.

# %%
from decision_studies import risk

result = risk.run(settings, seed, folder=folder)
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
