# What the baseline looks for in a question of task 8. Model-written and unverified.
version: 1
claims:
  up: [升高, 上升, went up, increased, बढ़, aumentó, ارتفع, augmenté, বেড়ে, aumentou]
  down: [降低, 下降, went down, decreased, घट, disminuyó, انخفض, diminué, কমে, diminuiu]
# The only thing that it reads off a note. It gives out nothing else.
window: [窗口, window, खिड़की, ventanilla, شباك, guichet, কাউন্টার, guichê]
