// A game: the rules and the score pad make the first leaf, so each sheet of cards starts its own.
#import "common.typ": *
#import "cards.typ": sheet
#show: paper

#let marked(parts) = {
  for (at, part) in parts.enumerate() { if calc.odd(at) { strong(part) } else { part } }
}

#let section(section) = block(breakable: false, below: 1.5em, {
  heading(level: 2, section.title)
  for passage in section.passages {
    if passage.step { enum.item(marked(passage.parts)) } else { par(marked(passage.parts)) }
  }
  if "picture" in section { align(center, drawn(section.picture, height: section.height * 1mm)) }
})

#let top(part, emblem) = grid(
  columns: (1fr, auto),
  align: horizon,
  column-gutter: 6mm,
  [#heading(part.title) #text(size: 11pt, part.lead)],
  if emblem != none { drawn(emblem, height: 21mm) },
)

#let small-print(words) = text(size: 7pt, fill: muted, words)

#let column(sections, size) = {
  set text(size: size)
  set par(leading: 0.58em, spacing: 0.9em)
  set enum(spacing: 0.8em)
  show heading: set text(size: size * 1.2, fill: accent)
  sections.map(section).join()
}

// The largest type that keeps the rules on one page, whatever the paper and the language.
#let rules(room) = {
  let width = (room.width - 8mm) / 2
  let set-in(size) = data.rules.columns.map(sections => column(sections, size))
  let fits(size) = set-in(size).all(part => measure(part, width: width).height <= room.height)
  let sizes = range(48, 27, step: -1).map(quarters => quarters * 0.25pt)
  let size = sizes.find(fits)
  grid(columns: (width, width), column-gutter: 8mm, ..set-in(if size == none { 7pt } else { size }))
}

#page(margin: (bottom: 19mm), footer: small-print(data.rules.credit), {
  top(data.rules, data.rules.emblem)
  line(length: 100%, stroke: 0.7pt + edge)
  block(height: 1fr, above: 5mm, layout(rules))
})

#page(footer: fitted(180mm, small-print(data.title)), {
  top(data.pad, none)
  for part in data.pad.tables {
    let blanks = ([],) * (part.heads.len() - 1)
    block(height: 1fr, above: 5mm, table(
      columns: (22mm, ..blanks.map(_ => 1fr)),
      rows: (auto, 1fr),
      align: center + horizon,
      stroke: 0.5pt + edge,
      fill: (x, y) => if (x == 0 or y == 0) and not low-ink { rgb("#F6EEDF") },
      table.header(..part.heads.map(strong)),
      ..part.rows.map(row => (row, ..blanks)).flatten(),
    ))
  }
})

#data.sheets.map(sheet).join()
