# %% [markdown]
# # Choosing from ratings
#
# Edit the settings below and run all cells. The pipeline runs this notebook once for each scenario.

# %% [markdown] tags=["method"]
# A handful of ratings says little about an option, so ranking by the plain average overrates whatever has
# been rated least. Instead, each option gets a posterior, and is judged by the law of its *next* rating.
#
# ### The default: a prior learned from all the options
#
# Each of the scale's $L$ levels has its own probability, so nothing falls off the scale. An option's
# probabilities have a Dirichlet prior with shares $q_j$, which weighs as much as $w$ ratings. With $n_j$ of
# its $n$ ratings at level $j$,
#
# $$P(\text{next rating} = j) = \frac{w q_j + n_j}{w + n}.$$
#
# The shares are pooled from the other options. The weight is high if the options are much alike, and low if
# they differ: it is learned from how far their shares and their averages differ beyond chance. The doubt
# about both is carried into the intervals. The probability that an option is *best*, meaning that its true
# mean $\mu$ is the highest, is estimated from posterior draws or, with very many options, from a beta law
# with the same first three moments.
#
# ### The normal model
#
# A scenario that sets a prior of its own gets the slides' model.
# One option's ratings $x_1, \dots, x_n$ are normal with unknown mean $\mu$ and variance $\sigma^2$,
# independently of the other options, under the conjugate prior
#
# $$\sigma^2 \sim \text{InvGamma}(\alpha, \beta), \quad \mu \mid \sigma^2 \sim \text{N}(m, \kappa \sigma^2).$$
#
# The posterior has the same form, with $\alpha_n = \alpha + n/2$ and
#
# $$m_n = \frac{m + \kappa n \bar{x}}{1 + \kappa n}, \qquad \kappa_n = \frac{\kappa}{1 + \kappa n},$$
#
# $$\beta_n = \beta + \frac{1}{2} \sum_i (x_i - \bar{x})^2 + \frac{n (\bar{x} - m)^2}{2 (1 + \kappa n)}.$$
#
# The next rating is then Student's $t$ with $2 \alpha_n$ degrees of freedom, location $m_n$ and squared scale
# $\beta_n (1 + \kappa_n) / \alpha_n$. Its mean, its chance of passing a threshold and its quantiles are three
# criteria for choosing, and all are exact. The probability of being best is one integral, found by
# quadrature.
#
# A scenario may also estimate the mean by Gibbs sampling: many chains, each one's last draw of
# $(\mu, \sigma^2)$, and simulated ratings given that draw. Since
# $\sigma^2$ may have infinite posterior variance, convergence is judged by the rank-normalised split
# R-hat of Vehtari et al. (2021).
#
# ### A fixed categorical prior
#
# A scenario may also fix the Dirichlet prior, at $c$ ratings a level: $w = c L$, with even shares, tilted
# exponentially if the prior mean $m$ is not the midpoint.
#
# ### Utility, and one more rating
#
# An agent chooses by the expected utility of the next rating, which is reported as the sure rating that is as
# good. Exponential utility, $-e^{-a x} / a$, has no expectation under Student's $t$, so a rating beyond the
# scale counts as its end. One more rating of an option is worth the rise that it is expected to bring in the
# highest expected rating, which is called the knowledge gradient.

# %% tags=["parameters"]
settings = """
data: {McDonalds: [4, 5], Sultan: [2, 6], Blue Moon: [5], QSF: [3, 5, 6]}
scale: [0, 10]
threshold: 6
sweep: {m: {from: 0, to: 10, steps: 101}}
gibbs: {chains: 200, steps: 200, draws: 200}
"""
seed = 1
folder = "."  # where the settings' relative paths start

# %% [markdown]
# ## The result
#
# `run` takes the settings as YAML or as a dictionary. Left at the end of a cell, a result shows its section
# of the report.

# %%
from decision_studies import ratings

result = ratings.run(settings, seed, folder=folder)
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
# Each option's row holds its criteria. Sort by another to see whether the choice depends on it.

# %%
result.summary.sort_values("p_best", ascending=False)
