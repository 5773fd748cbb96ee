# A control. Gives the baseline's answer, padded with words that say nothing.
verbose:
  kind: control
  behaviour: verbose
