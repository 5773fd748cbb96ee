# Other ways in which an answer may spell true and false. Model-written and unverified.
version: 1
truths:
  "true": ["yes", "1", 是, 能, 可以, हाँ, हां, sí, si, نعم, oui, vrai, হ্যাঁ, sim, verdadero, verdadeiro]
  "false": ["no", "0", 否, 不, 不是, 不能, नहीं, لا, non, faux, না, não, nao, falso]
