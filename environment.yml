# For conda users, from the checkout: `conda env create -f environment.yml`. It holds the same
# pinned packages as `make run` installs.
name: lumesage
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - git
  - pip
  - pip:
      - --requirement requirements.lock
      - --editable .
