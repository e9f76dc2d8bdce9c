# The errors planted in the-lock-keeper.md. Every other paragraph is a control, with nothing wrong in it.
# The sample and these labels were written by a model (model-labelled). No seat is sent this file.
version: 1
sample: the-lock-keeper.md
errors:
  # `places`: words from each paragraph that a finding may quote. `signs`: the claim must hold one of these.
  - name: Impossible date
    places: [the 31st of April]
    signs:
      [
        30 days,
        thirty days,
        impossible,
        not exist,
        doesnt exist,
        no 31,
        no such,
        invalid,
        not a valid,
        not a real,
        not have 31,
        doesnt have 31,
        only 30,
        only has 30,
        only thirty,
      ]
  - name: Changed name
    places: [Tobias Finch, Tobias Wren]
    signs: [wren, surname, last name, family name, name changes, changed name, renamed]
  - name: Contradiction across chapters
    places: [her elder brother, an only child]
    signs: [only child, no brother, no siblings, no sibling]
