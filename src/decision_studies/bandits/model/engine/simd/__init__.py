"""Teaches numba the vocabulary of `lanes.py`, by mapping each operation to LLVM's vector instructions.

numba's own vectoriser gives up on a loop in which each repeat touches its own arm, as every bandit's does.
LLVM fits these vectors to whatever registers the processor has. Nothing here knows about bandits, and
nobody who writes a policy needs to read it.
"""

from decision_studies.bandits.model.engine.simd import arithmetic, indexing  # noqa: F401  (they register themselves)
