"""Reading back from matplotlib what a figure draws."""

from functools import cache

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose

from tests.library import scenarios

CHECKED = set()


def checks(*figures):
    """Registers the figures that a test reads, so that one without a test is noticed."""
    CHECKED.update(figures)
    return lambda test: test


def computed(name):
    """With the names that the figures use."""
    return scenarios.computed(name).section.named


@cache
def panels(scenario, figure):
    return scenarios.computed(scenario).plot(figure).axes


def lines(axes, gid):
    return [line.get_xydata() for line in axes.lines if line.get_gid() == gid]


def collection(axes, kind, gid):
    [found] = [each for each in axes.collections if isinstance(each, kind) and each.get_gid() == gid]
    return found


def ends(axes, gid):
    """Of horizontal intervals."""
    return np.array(collection(axes, LineCollection, gid).get_segments())[:, :, 0]


def row_names(axes):
    return axes.yaxis.get_major_formatter().format_ticks(axes.get_yticks())


def assert_lines(axes, rows, by, x, y, band=()):
    """Each line holds all its rows, and each corner of its band is an end of a row's interval."""
    assert len(rows)
    for label, own in rows.groupby(by) if by else [("", rows)]:
        own = own.sort_values(x, kind="stable")
        assert_allclose(lines(axes, label)[0], own[[x, y]])
        if band:
            [outline] = collection(axes, PolyCollection, label).get_paths()
            drawn = pd.DataFrame(outline.vertices).groupby(0)[1].agg(["min", "max"])
            assert [drawn.index[0], drawn.index[-1]] == [own[x].min(), own[x].max()]
            assert_allclose(drawn, own.set_index(x).loc[drawn.index, list(band)])


def assert_switches(axes, values):
    assert [line[0, 0] for line in lines(axes, "switch")] == list(values)


def assert_intervals(axes, rows, by, value):
    for label, own in rows.groupby(by):
        assert_allclose(lines(axes, label)[0][:, 0], own[value])
        assert_allclose(ends(axes, label), own[["low", "high"]])


def assert_choices(axes, rows, x, y, column):
    """Each cell has the colour that the legend gives its choice."""
    [legend] = axes.figure.legends
    named = {
        to_hex(patch.get_facecolor()): text.get_text()
        for patch, text in zip(legend.get_patches(), legend.texts, strict=True)
    }
    [mesh] = axes.collections
    drawn = [named[to_hex(colour)] for colour in mesh.to_rgba(mesh.get_array()).reshape(-1, 4)]
    assert drawn == list(rows.sort_values([y, x])[column])
    corners = mesh.get_coordinates().reshape(-1, 2)
    assert_allclose([corners.min(0), corners.max(0)], [rows[[x, y]].min(), rows[[x, y]].max()])
