// What every document shares. Words arrive as JSON strings, which Typst never reads as markup.
#let data = json(bytes(sys.inputs.data))
#let low-ink = data.low-ink

#let ink = rgb("#2B2233")
#let muted = rgb("#675A5E")
#let violet = rgb("#4E3A96")
#let accent = if low-ink { ink } else { rgb("#B13F0B") }
#let cream = if low-ink { none } else { rgb("#FFFBF3") }
#let edge = if low-ink { rgb("#8A808F") } else { rgb("#C4AE85") }
#let code-inks = (
  plain: ink,
  keyword: rgb("#5A35B0"),
  number: rgb("#B13F0B"),
  string: rgb("#17663B"),
  comment: muted,
)

#let paper(body) = {
  set document(title: data.title, date: none)
  set page(width: data.page.width * 1mm, height: data.page.height * 1mm, margin: 14mm)
  // No ligatures or contextual forms: a beginner must see <= as the two characters that they type.
  set text(font: "Inter", size: 10pt, fill: ink, lang: data.language, features: (calt: 0, liga: 0))
  show heading: set text(weight: 800)
  show heading.where(level: 1): set text(size: 21pt)
  body
}

#let drawn(svg, ..size) = image(bytes(svg), format: "svg", fit: "contain", ..size)
#let directed(is-rtl, body) = text(dir: if is-rtl { rtl } else { ltr }, body)
#let mono = text.with(font: "JetBrains Mono")

// One line that never wraps, and shrinks if it is wider than `width`.
#let fitted(width, body) = context {
  let natural = measure(body).width
  let line = box(width: natural + 0.05pt, body)
  if natural <= width { line } else { box(scale(width / natural * 100%, reflow: true, line)) }
}

// Rows are broken in listing.py. Only letters from a borrowed font can still make one too wide.
#let listing(code, width) = {
  let size = code.size * 1pt
  let gutter = code.gutter * size
  set text(font: "JetBrains Mono", size: size)
  stack(..code.rows.map(row => block(width: width, height: code.leading * size, {
    if row.label != "" {
      let label = align(right, text(size: 0.8 * size, fill: muted, row.label))
      place(horizon, box(width: gutter - 0.35 * size, label))
    }
    let spans = row.spans.map(((words, kind)) => text(
      fill: if low-ink { ink } else { code-inks.at(kind) },
      weight: if kind == "keyword" { 700 } else { 400 },
      words,
    ))
    place(horizon + left, dx: gutter, fitted(width - gutter, spans.join()))
  })))
}
