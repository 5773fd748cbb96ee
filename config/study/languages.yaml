name: languages
hypothesis: The same question gets the same facts, negations, units and advice in every language.
annotations: null # a language-errors form from data/forms/, once you have filled it in
