// A lesson's plan. It shrinks if it must, so that it is always one page.
#import "common.typ": *
#show: paper
#set par(spacing: 2.5mm)
#show heading.where(level: 1): set text(size: 18pt)
#show heading.where(level: 2): set text(size: 11.5pt)
#show heading.where(level: 2): set block(above: 5.5mm, below: 2.5mm)

#let full = data.page.width * 1mm - 28mm
#let gap = 2mm
#let code-width = (full - gap) / 2 - 4mm
#let marked(parts) = parts.enumerate().map(((at, words)) => {
  if calc.odd(at) { mono(words) } else { words }
}).join()

#let steps = table(
  columns: (auto, auto, 1fr),
  inset: (x: 1.5mm, y: 2mm),
  stroke: (_, y) => (top: 0.6pt + edge, bottom: 0.6pt + edge),
  ..data.steps.map(step => (
    text(fill: muted, step.time),
    strong(step.name),
    text(size: 9.5pt, step.instructions),
  )).flatten(),
)

#let answer(run) = grid(
  columns: 2,
  column-gutter: 1.2mm,
  align: horizon,
  drawn(run.drawing, height: 6.5mm),
  mono(size: 8pt, weight: 700, if run.solves { "True" } else { "False" }),
)

#let starter = grid(
  columns: (1fr, 1fr),
  gutter: gap,
  inset: 2mm,
  fill: cream,
  stroke: 0.6pt + edge,
  ..data.starter.map(code => stack(
    spacing: 2mm,
    listing(code.listing, code-width),
    fitted(code-width, stack(dir: ltr, spacing: 4mm, ..code.runs.map(answer))),
  )),
)

#let sheet = block(width: full, {
  text(weight: 700, fill: accent)[#data.week #h(1fr) #data.class]
  heading(data.title)
  par(data.objective)
  block(above: 4mm, steps)
  if data.starter != () {
    heading(level: 2, data.headings.starter)
    starter
  }
  if data.misreadings != () {
    heading(level: 2, data.headings.misreadings)
    set text(size: 9.5pt)
    list(..data.misreadings.map(each => [#strong[#each.label.] #marked(each.rule)]))
  }
  if data.notes != "" {
    heading(level: 2, data.headings.notes)
    par(data.notes)
  }
})

#context {
  let ratio = (data.page.height * 1mm - 29mm) / measure(sheet).height
  if ratio < 1 { scale(ratio * 100%, reflow: true, sheet) } else { sheet }
}
