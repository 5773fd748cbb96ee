name: languages
hypothesis: The same question gets the same facts, negations, units and advice in every language.
annotations: null # your filled-in copy of results/study/language-errors.xlsx
