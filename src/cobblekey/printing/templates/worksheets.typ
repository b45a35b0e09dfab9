// Puzzles, and then the answer key on pages of its own.
#import "sheet.typ": *
#show: worksheet

#let half = 86mm
#let tick-box = box(width: 4mm, height: 4mm, radius: 0.8mm, stroke: 0.7pt + ink, baseline: 0.7mm)

#let picture(figure) = box(stack(
  spacing: 1.5mm,
  ..if figure.label != "" {
    (text(size: 9pt, weight: 700, [#if figure.tick { tick-box + h(1.5mm) }#figure.label]),)
  },
  drawn(figure.drawing, width: calc.min(figure.width * 1mm, full)),
))

// Side by side, as many as fit in a row, and level at the top.
#let pictures(figures) = {
  set par(leading: 3mm)
  let hung(figure) = box(baseline: 100%, picture(figure))
  figures.map(hung).join(h(7mm, weak: true) + sym.zws)
}

#let code(card) = block(width: half, inset: 2.5mm, radius: 2mm, fill: cream, stroke: 0.6pt + edge, {
  block(below: 2mm, text(size: 9pt, weight: 800, fill: violet, card.name))
  listing(card.listing, half - 5mm)
})

#let question(number, puzzle) = unbroken(7mm, {
  line(length: 100%, stroke: 0.7pt + edge)
  grid(
    columns: (1fr, auto),
    column-gutter: 4mm,
    heading(level: 2, [#text(fill: accent)[#number.] #puzzle.question]), small(puzzle.level),
  )
  par(puzzle.how)
  let rest = {
    pictures(puzzle.figures)
    for words in puzzle.ticks { block[#tick-box #h(1mm) #words] }
  }
  if puzzle.beside {
    let cards = stack(spacing: 2.5mm, ..puzzle.code.map(code))
    grid(columns: (half, 1fr), column-gutter: 6mm, cards, rest)
  } else {
    if puzzle.code != () { grid(columns: 2, gutter: 2.5mm, ..puzzle.code.map(code)) }
    block(rest)
  }
  for label in puzzle.blanks { block(above: 6mm, width: 100%, blank(label)) }
})

#let answer(number, puzzle) = unbroken(5mm, {
  line(length: 100%, stroke: 0.5pt + edge)
  [#strong[#number. #puzzle.question] #h(1fr) #box(small(puzzle.address))]
  for words in puzzle.answer { block(above: 2.5mm, words) }
  if puzzle.answer-figures != () { block(above: 2.5mm, pictures(puzzle.answer-figures)) }
})

#for (at, puzzle) in data.puzzles.enumerate() { question(at + 1, puzzle) }

#key-heading
#for (at, puzzle) in data.puzzles.enumerate() { answer(at + 1, puzzle) }
