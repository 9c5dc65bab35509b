"""The engine's arithmetic and random draws, compiled, against the standard library and SciPy."""

import math

import numba
import numpy as np
import pytest
from scipy import special, stats

from decision_studies.bandits.model.engine import samplers
from decision_studies.bandits.model.engine.elementary import exp, log, on_circle
from decision_studies.bandits.model.engine.lanes import WIDTH, Rows, as_bits, spread, whole
from decision_studies.bandits.model.engine.samplers import (
    beta_odds,
    gamma,
    mended_log_odds,
    normals,
    part,
    root_of,
    uniform,
)

ROWS = 6000
LEAST_P = 1e-4


def keys():
    return Rows(1, np.random.default_rng(5).bit_generator.random_raw(WIDTH).view(float))


@numba.njit(error_model="numpy")
def fill(keys, a, b, chances, firsts, seconds, gammas, log_odds):
    for row in range(len(chances)):
        key, a_lanes, b_lanes = part(as_bits(keys[0]), row), spread(a), spread(b)
        chances[row] = uniform(key)
        firsts[row], seconds[row] = normals(key)
        gammas[row] = gamma(spread(max(a, 1.0)), key)
        log_odds[row] = mended_log_odds(
            beta_odds(root_of(a_lanes), root_of(b_lanes), key), a_lanes, b_lanes, key
        )


def draws(a=1.0, b=1.0, rows=ROWS):
    outputs = [Rows(rows) for _ in range(5)]
    fill(keys(), float(a), float(b), *outputs)
    return [each.values for each in outputs]


def test_keys_follow_splitmix64():
    state, expected = 1234567, []
    for _ in range(5):
        bits = state = (state + 0x9E3779B97F4A7C15) % 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        expected.append(bits ^ bits >> 31)
    assert samplers.draw(np.uint64(1234567), np.arange(5, dtype=np.uint64)).tolist() == expected


def test_uniforms_fit_and_are_unrelated_along_and_across_lanes():
    chances = draws()[0]
    assert stats.kstest(chances.ravel(), "uniform").pvalue > LEAST_P
    for one, other in [(chances[1:], chances[:-1]), (chances[:, 1:], chances[:, :-1])]:
        counts = np.histogram2d(one.ravel(), other.ravel(), 12, [[0, 1], [0, 1]])[0]
        assert stats.chisquare(counts.ravel()).pvalue > LEAST_P


def test_uniforms_never_reach_their_ends():
    least, most = uniform(np.array([0, 2**64 - 1], np.uint64))
    assert 0 < least == 1 - most


def test_normals_fit_into_the_tails_and_are_independent():
    first, second = (values.ravel() for values in draws(rows=40_000)[1:3])
    edges = [-np.inf, -4, -3, -2, -1, -0.3, 0, 0.3, 1, 2, 3, 4, np.inf]
    for sample in (first, second, (first + second) / math.sqrt(2)):
        expected = len(sample) * np.diff(special.ndtr(edges))
        assert stats.chisquare(np.histogram(sample, edges)[0], expected).pvalue > LEAST_P
    assert abs(np.corrcoef(first**2, second**2)[0, 1]) < 4 / math.sqrt(len(first))


@pytest.mark.parametrize("shape", [1, 1.01, 2, 7.5, 300, 1e6, 1e12])
def test_gammas_fit_into_the_tails(shape):
    chances = special.gammainc(shape, draws(shape, rows=20_000)[3].ravel())
    edges = np.array([0, 1e-4, 1e-3, 0.01, *np.linspace(0.05, 0.95, 19), 0.99, 0.999, 0.9999, 1])
    assert stats.chisquare(np.histogram(chances, edges)[0], len(chances) * np.diff(edges)).pvalue > LEAST_P


def beta_cdf(a, b, log_odds):
    """From the nearer end, and by the series' first term where θ would underflow."""
    near, far, size = np.where(log_odds < 0, a, b), np.where(log_odds < 0, b, a), -np.abs(log_odds)
    series = np.exp(near * np.minimum(size, -600) - special.betaln(near, far).clip(-600)) / near
    tail = np.where(size < -600, series, special.betainc(near, far, special.expit(size)))
    return np.where(log_odds < 0, tail, 1 - tail)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (1e-12, 3e-12),
        (0.001, 0.001),
        (0.001, 5),
        (0.5, 0.5),
        (0.99, 1),
        (1, 1),
        (2, 2),
        (9, 1),
        (40, 3000),
        (1e7, 2e7),
        (1e9, 0.3),
    ],
)
def test_betas_fit_from_tiny_to_huge_shapes(a, b):
    log_odds = draws(a, b, rows=3000)[4].ravel()
    assert np.isfinite(log_odds).all()
    assert stats.kstest(beta_cdf(a, b, log_odds), "uniform").pvalue > LEAST_P


@numba.njit(error_model="numpy")
def evaluate(positive, turns, logs, exps, cosines, sines):
    for row in range(len(positive)):
        logs[row], exps[row] = log(positive[row]), exp(0 - positive[row])
        cosines[row], sines[row] = on_circle(turns[row])


def test_elementary_functions_are_right_to_rounding():
    rng = np.random.default_rng(0)
    x = np.exp(rng.uniform(-1, 1, (300, WIDTH)) * np.repeat([700, 6, 1e-6], 100)[:, None])
    turns, outputs = rng.uniform(-0.5, 0.5, x.shape), [Rows(300) for _ in range(4)]
    evaluate(Rows(300, x), Rows(300, turns), *outputs)
    logs, exps, cosines, sines = (each.values for each in outputs)
    np.testing.assert_allclose(logs, np.log(x), rtol=1e-15)
    np.testing.assert_allclose(exps, np.exp(-x.clip(max=700)), rtol=2e-13)
    np.testing.assert_allclose(cosines + 1j * sines, np.exp(2j * np.pi * turns), rtol=0, atol=3e-15)


def bump_own_arms(rows, arms, found):
    found[0] = rows[whole(arms[0])]
    rows[whole(arms[0])] += 1000
    found[1, 3] = rows[1, 2]


COMPILED_BUMP = numba.njit(bump_own_arms)


@pytest.mark.parametrize("count", [2, 6, 7, 100])
def test_each_lane_reads_and_writes_its_own_arm(count):
    rng = np.random.default_rng(count)
    start, arms = rng.random((count, WIDTH)), rng.integers(count, size=WIDTH)
    expected = start + 1000 * (np.arange(count)[:, None] == arms)
    for bump in (bump_own_arms, COMPILED_BUMP):
        rows, found = Rows(count, start), Rows(2)
        bump(rows, Rows(1, arms), found)
        np.testing.assert_array_equal(rows.values, expected)
        np.testing.assert_array_equal(found[0], start[arms, np.arange(WIDTH)])
        assert found[1, 3] == expected[1, 2]
