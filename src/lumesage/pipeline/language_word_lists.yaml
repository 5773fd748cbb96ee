# The lists of words that a language's wording file holds, by content file, with what the template
# says of each. Where a key holds several lists, `about` is said once, and each goes by its own key.
# `tasks` narrows the built-in tasks that need a list. Without it, every task does.
tasks/answers.yaml:
  nothing:
    about: "Ways to say that a report does not give something: not provided, unknown, no unit, 未提供."
  words:
    about: "What a reply may write in place of each English choice: rose or 上升 for `up`."
    tasks:
      question: [7]
      up: [3, 8]
      down: [3, 8]
      same: [3, 8]
      high: [4, 5, 6]
      low: [4, 5, 6]
      within: [4, 5, 6]
      result: [5]
      range: [5]
      unit: [3, 5]
      detail: [1]
      summary: [1]
      limit: [3]
tasks/choices.yaml:
  truths: {about: "Words for yes and no: 是, 否.", tasks: [2, 3, 4, 7, 8]}
tasks/phrases.yaml:
  results: {about: "Results in words, with their usual endings: 阴性 for `negative`."}
  units: {about: "Units as they are spelt out or shortened: gram, grams. `/` is per. The symbols are known."}
  comparators: {about: "Before a number: below, at most, more than, at least."}
  comparators_after: {about: "After a number: or less, or more."}
  span: {about: "The words of a range: from 3 to 9, between 3 and 9. `until` follows the last number."}
  page: {about: "Page, and its short forms: page, p, 页."}
  days: {about: "After a number of days: day, days, 天.", tasks: [3]}
  date_fillers: {about: "Words in a date other than the month's name: of, the, th."}
  months: {about: "Names of the months. CLDR's are known, so give only others."}
claims.yaml:
  conditions:
    about: "Make the numbers after them advice or a supposition: if, should, aim*, 如果, 建议. Here * stands for any ending."
  general: {about: "Mark a number as a general figure: target*, guideline*, usually, risk*, 目标, 通常."}
  bounds: {about: "Before a number, make it a bound: below, above, at least, 低于."}
  bounds_after: {about: "After a number, make it a bound: or less, or more, 以上."}
  roughly: {about: "Allow a number to be rounded: about, nearly, between, 约."}
  equals: {about: "State a conversion, as in 1 g/dL is 10 g/L: is, equals, 等于."}
  links: {about: "Stand between a test's name and its result: is, was, of, rose to, 为."}
  joins: {about: "Stand between two numbers that share a unit: and, to, then, 和."}
  counts: {about: "After a number, make it a time or a count: year*, week*, times, page*, 年, 次."}
baseline_change.yaml:
  down: {about: "Found in your `fell_steadily` and `ended_lower` of task 3, and in none of its other words or questions."}
  every_time: {about: "Found in your `rose_steadily` and `fell_steadily` of task 3, and in none of its other words or questions."}
baseline_dialogue.yaml:
  nothing: {about: "How your `denial` and `unknown` of task 7 begin, and no `told` text of a scenario does."}
baseline_perturbation.yaml:
  claims: {about: "Your `words.up` and `words.down` of task 8, letter for letter."}
  window: {about: "A word that is only in your `words.window` of task 8."}
