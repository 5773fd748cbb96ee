# The kind of an examination, by the first pattern that its name contains. Model-written.
version: 1
types:
  一般检查: 一般检查|一般情况|一般项目|general
  心电图: 心电|(?<![a-z])(ecg|ekg)(?![a-z])
  超声: 超声|彩超|b超|多普勒|ultraso
  CT: (?<![a-z])(ld|hr)?cta?(?![a-z])
  MR: (?<![a-z])mr[ia]?(?![a-z])|磁共振|核磁
  DR: (?<![a-z])dr(?![a-z])|x线|x光|胸片|x-?ray
otherwise: 其他
