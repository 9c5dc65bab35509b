# Python comes from conda-forge, and all else from the lock file that `make` uses too.
name: decision-studies
channels: [conda-forge]
dependencies:
  - python=3.11
  - pip
  - pip:
      - -r requirements.lock
      - -e .
