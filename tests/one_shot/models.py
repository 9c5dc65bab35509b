"""Models that several tests use, and a solver that follows the definitions with plain loops."""

import numpy as np


def table(payoffs):
    """States, actions and rewards, from {action: {state: reward}}."""
    rewards = [{"state": s, "action": a, "value": v} for a, row in payoffs.items() for s, v in row.items()]
    return {"states": list(next(iter(payoffs.values()))), "actions": list(payoffs), "rewards": rewards}


TAKEAWAY = {
    "states": ["outPH", "inPH", "outKFC", "inKFC"],
    "actions": ["getPizza", "getKFC"],
    "parameters": {"p": 0.8},
    "transitions": {
        "outPH": {"getPizza": {"inPH": "p", "outPH": "rest"}},
        "outKFC": {"getKFC": {"inKFC": "p", "outKFC": "rest"}},
    },
    "rewards": [{"next": "inPH", "value": 10}, {"next": "inKFC", "value": 8}],
}
ROOF = table({"pizza": {"PH": 10, "KFC": 5}, "chicken": {"PH": 0, "KFC": 8}}) | {
    "beliefs": {"roof": {"PH": "p", "KFC": "rest"}},
    "parameters": {"p": 0.8},
}
OIL_TABLE = table({"drill": {"dry": -70, "wet": 50, "soaking": 200}, "leave": {"dry": 0}})
OIL = OIL_TABLE | {
    "prior": {"dry": 0.5, "wet": 0.3, "soaking": 0.2},
    "observations": {
        "dry": {"none": 0.6, "open": 0.3, "closed": 0.1},
        "wet": {"none": 0.3, "open": 0.4, "closed": 0.3},
        "soaking": {"none": 0.1, "open": 0.4, "closed": 0.5},
    },
}


def general_first(rules):
    """The rules in an order in which none hides an earlier one."""
    distinct = {(rule.get("state"), rule.get("action"), rule.get("next")): rule for rule in rules}
    return sorted(distinct.values(), key=len)


def random_model(seed, symbolic=False):
    """With `symbolic`, the parameter p stands in the prior, likelihoods, transitions and rewards."""
    rng = np.random.default_rng(seed)
    states, actions = list("stuv"), list("abc")

    def row(names):
        if symbolic and rng.random() < 0.7:
            return dict(zip(rng.permutation(names).tolist(), ["p", "rest"], strict=False))
        return dict(zip(names, rng.dirichlet(np.ones(len(names))).tolist(), strict=True))

    def rule():
        keys = {"state": states, "action": actions, "next": states}
        matched = {key: str(rng.choice(names)) for key, names in keys.items() if rng.random() < 0.75}
        return matched | {"value": "p" if symbolic and rng.random() < 0.3 else rng.random()}

    return {
        "states": states,
        "actions": actions,
        "transitions": {s: {a: row(states) for a in actions if rng.random() < 0.7} for s in states},
        "rewards": general_first([rule() for _ in range(25)]),
        "prior": row(states),
        "observations": {s: row(list("xyz")) for s in states},
    }


def plain_value(model, state, action):
    value = 0
    for following, chance in model["transitions"][state].get(action, {state: 1}).items():
        move, reward = {"state": state, "action": action, "next": following}, 0
        for rule in model["rewards"]:
            if all(rule.get(key, name) == name for key, name in move.items()):
                reward = rule["value"]
        value += chance * reward
    return value
