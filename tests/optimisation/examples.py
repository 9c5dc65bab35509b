"""Small problems that several test files share."""

import textwrap

import numpy as np
import pandas as pd

from decision_studies import optimisation
from decision_studies.optimisation.model.gp.posterior import Hyperparameters, Posterior

LENGTHSCALES, NUMERIC = np.array([0.3, 0.5, 0.8]), np.zeros(3, int)
SQUARE = {"a": [0, 1], "b": [0, 1]}
BOWL = "((x[0] - 0.3) ** 2 + (x[1] - 0.7) ** 2)"
LIGANDS = {"NA": 0, "007": 20, "<b>x</b>": 40, "$5 and $10": 10}
FILE = {"inputs": ["ligand", "heat"], "output": "yield", "goal": "maximise"}


def data():
    points = np.random.default_rng(0).random((12, 3))
    return points, np.sin(5 * points[:, 0]) + points[:, 1] * points[:, 2]


def posterior(smooth, noise):
    return Posterior(Hyperparameters(smooth, LENGTHSCALES, noise), *data())


def differences(function, points, step=1e-5):
    moves = step * np.eye(points.shape[1])
    return np.column_stack(
        [(function(points + move) - function(points - move)) / (2 * step) for move in moves]
    )


def source(folder, body, arguments="x"):
    """A user's file whose function f starts on line 2."""
    file = folder / f"user{len(list(folder.glob('*.py')))}.py"
    file.write_text(f"import numpy as np\ndef f({arguments}):\n{textwrap.indent(body, '    ')}\n")
    return f"{file}:f"


def custom(folder, body, **options):
    return {"kind": "custom", "source": source(folder, body), "bounds": SQUARE} | options


def run(objectives, strategies="ei", **settings):
    usual = {"objectives": objectives, "strategies": strategies, "budget": 20, "repeats": 3}
    return optimisation.run(usual | settings, progress=False)


def true_yield(ligand, heat):
    return 50 + pd.Series(ligand).map(LIGANDS).to_numpy() - (np.asarray(heat) - 110) ** 2 / 30


def reactions(replicates=2, noise=1.0, seed=0):
    """A full factorial of 4 ligands and 26 temperatures."""
    grid = pd.MultiIndex.from_product([LIGANDS, range(80, 131, 2)], names=FILE["inputs"]).to_frame(
        index=False
    )
    rows = pd.concat([grid] * replicates, ignore_index=True)
    rows["yield"] = true_yield(rows.ligand, rows.heat) + np.random.default_rng(seed).normal(
        0, noise, len(rows)
    )
    return rows


def saved(folder, rows):
    rows.to_csv(file := folder / f"runs{len(list(folder.glob('*.csv')))}.csv", index=False)
    return {"data": str(file)} | FILE
