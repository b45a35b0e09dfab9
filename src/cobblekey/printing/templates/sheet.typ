// What every worksheet shares: its heading, its footer and the start of its answer key.
#import "common.typ": *

#let full = data.page.width * 1mm - 28mm
#let blank(label) = [#label #box(width: 1fr, line(length: 100%, stroke: 0.5pt + muted))]
#let small(words) = text(size: 8.5pt, fill: muted, words)

// A puzzle is never split between pages, so the rare one that is taller than a page shrinks.
#let unbroken(above, body) = context {
  let body = block(width: full, body)
  let ratio = (data.page.height * 1mm - 29mm) / measure(body).height
  let body = if ratio < 1 { scale(ratio * 100%, reflow: true, body) } else { body }
  block(breakable: false, above: above, body)
}

#let worksheet(body) = {
  show: paper
  set page(footer: context small[#data.footer #h(1fr) #counter(page).display()])
  set par(spacing: 3mm)
  set block(spacing: 3mm)
  show heading.where(level: 2): set text(size: 12pt)
  heading(data.title)
  block(above: 8mm, grid(columns: (2fr, 1fr), column-gutter: 6mm, ..data.blanks.map(blank)))
  body
}

// The key starts a leaf, so that it is never on the back of a pupil's page.
#let key-heading = {
  pagebreak(to: "odd")
  heading(data.key-title)
  par(data.key-lead)
}
