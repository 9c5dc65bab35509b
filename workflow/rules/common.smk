TICKETS = {(ticket.study, ticket.name): ticket for ticket in plan.tickets}

# The rules use `shell:`, since `script:` breaks when the interpreter's path has a space.
# -P keeps the scripts' own folder out of the way of imports.
PYTHON = f"{shlex.quote(sys.executable)} -P"
SCRIPTS = shlex.quote(str(HOME / "workflow" / "scripts"))


wildcard_constraints:
    study="[a-z_]+",
    name="[^/]+",
    key="[0-9a-f]+",
    shard="[0-9]+",


def ticket_of(wildcards):
    return TICKETS[wildcards.study, wildcards.name]


def shard_minutes(wildcards):
    """Ten times the estimate, with room to compile."""
    ticket = ticket_of(wildcards)
    return 15 + round(10 * ticket.seconds / len(ticket.shards) / 60)
