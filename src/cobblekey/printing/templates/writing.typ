// Writing exercises, and then the answer key on pages of its own.
#import "sheet.typ": *
#show: worksheet

#let row-height = 8.5mm
#let indent-width = 8mm

#let panel(width, body) = block(
  width: width,
  inset: 2.5mm,
  radius: 2mm,
  fill: cream,
  stroke: 0.6pt + edge,
  body,
)
#let code(rows, width) = panel(width, listing(rows, width - 5mm))

#let example(shown) = stack(
  spacing: 1.5mm,
  text(size: 9pt, weight: 700, shown.label),
  drawn(shown.drawing, height: 10mm),
)

#let lettered(lines) = panel(full, grid(
  columns: (7mm, 1fr),
  row-gutter: 1.6mm,
  align: horizon,
  ..lines.map(each => (
    text(weight: 800, fill: violet, each.letter),
    listing(each.listing, full - 12mm),
  )).flatten(),
))

// The dotted lines mark the indents.
#let ruled(rows) = block(above: 1mm, grid(
  columns: (indent-width,) * 4 + (1fr,),
  rows: (row-height,) * rows,
  stroke: (x, y) => (
    bottom: 0.5pt + muted,
    left: if x > 0 { (paint: edge, thickness: 0.6pt, dash: "dotted") },
  ),
  ..([],) * (5 * rows),
))

#let question(number, exercise) = unbroken(6mm, {
  line(length: 100%, stroke: 0.7pt + edge)
  grid(
    columns: (1fr, auto, auto),
    column-gutter: 6mm,
    {
      heading(level: 2, [#text(fill: accent)[#number.] #exercise.title])
      par(text(weight: 600, exercise.brief))
    },
    ..exercise.examples.map(example),
  )
  par(exercise.task)
  if exercise.lines != () { lettered(exercise.lines) }
  if exercise.code != none { code(exercise.code, full) }
  if exercise.header != none { block(listing(exercise.header, full)) }
  ruled(exercise.rows)
})

#let answer(number, exercise) = unbroken(5mm, {
  line(length: 100%, stroke: 0.5pt + edge)
  [#strong[#number. #exercise.title] #h(1fr) #box(small(exercise.address))]
  if exercise.notes != () { block(above: 2.5mm, exercise.notes.join(" ")) }
  code(exercise.answer, full)
})

#for (at, exercise) in data.exercises.enumerate() { question(at + 1, exercise) }

#key-heading
#for (at, exercise) in data.exercises.enumerate() { answer(at + 1, exercise) }
