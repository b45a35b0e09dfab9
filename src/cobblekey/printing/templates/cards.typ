// A sheet of cards or tiles, with its cut marks.
#import "common.typ": *

// The white border hides a cut or a back that is slightly out.
#let border = 2.5mm

// The screen's Action Card, on its side. The code's box is CODE_BOX in deck_cards.py.
#let action-card(card, width, height) = {
  let solid = not (low-ink or card.extra)
  let head = if solid { white } else { violet }
  let keyword = mono(size: 13pt, weight: 700, fill: head, card.keyword)
  let points = circle(
    radius: 3.7mm,
    inset: 0pt,
    fill: if solid { rgb("#FFE9A8") },
    stroke: if not solid { 0.6pt + violet },
    place(center + horizon, fitted(6mm, text(size: 13pt, weight: 800, card.points))),
  )
  let band = context {
    let room = width - 17mm - measure(keyword).width
    let size = if card.title.len() > 1 { 8pt } else { 10.5pt }
    let title = text.with(size: size, weight: 700, fill: head)
    let lines = card.title.map(line => directed(card.title_rtl, fitted(room, title(line))))
    grid(
      columns: (auto, 1fr, auto),
      rows: 10mm,
      align: horizon,
      column-gutter: 2.4mm,
      keyword,
      align(if card.title_rtl { right } else { left }, stack(spacing: 1.2mm, ..lines)),
      if not card.extra { points },
    )
  }
  let shape(svg) = box(height: 0.73em, align(horizon, drawn(svg, height: 1em)))
  let face-line(pieces) = directed(card.face_rtl, box(text(size: 6.5pt, weight: 700, {
    for (kind, piece) in pieces { if kind == "shape" { shape(piece) } else { piece } }
  })))
  let note = text(weight: if card.onward { 700 } else { 400 }, card.note)
  let foot = context {
    set text(size: 7pt)
    let face = stack(spacing: 0.9mm, ..card.face.map(face-line))
    let share = calc.min(measure(face).width, width / 2)
    grid(
      columns: (1fr, auto),
      rows: 6.7mm,
      align: (horizon, horizon + center),
      fitted(width - 8mm - share, [#text(weight: 800, card.id) #h(1mm) #note]), fitted(share, face),
    )
  }
  block(width: width, height: height, radius: 4mm, fill: cream, stroke: 0.7pt + edge, {
    place(block(
      width: 100%,
      radius: (top: 4mm),
      inset: (left: 2.7mm, right: 2mm),
      fill: if solid { violet },
      stroke: if not solid { (bottom: 0.7pt + violet) },
      band,
    ))
    place(dx: 2.7mm, dy: 11.8mm, listing(card.code, 78.5mm))
    place(dx: 2.7mm, dy: height - 6.7mm, line(length: 78.5mm, stroke: 0.4pt + edge))
    place(bottom, dx: 2.7mm, block(width: 78.5mm, foot))
  })
}

#let side(card, width, height) = {
  if type(card) == str {
    drawn(card, width: width, height: height)
  } else if "code" in card {
    rotate(-90deg, reflow: true, action-card(card, height, width))
  } else {
    block(width: width, height: height, inset: 5mm, align(center + horizon)[
      #text(size: 13pt, weight: 800, card.heading)

      #card.words
    ])
  }
}

// A tick in the margin at each end of a cut, and a small cross wherever two cuts meet.
#let cut-marks(cuts) = {
  let (xs, ys) = (cuts.x.map(x => x * 1mm), cuts.y.map(y => y * 1mm))
  let mark(start, end) = place(line(start: start, end: end, stroke: 0.3pt + black))
  let reach(stops, at, outer) = if stops.at(outer) == at { 5mm } else { 1.5mm }
  for x in xs {
    for y in ys {
      mark((x - reach(xs, x, 0), y), (x + reach(xs, x, -1), y))
      mark((x, y - reach(ys, y, 0)), (x, y + reach(ys, y, -1)))
    }
  }
}

#let sheet(sheet) = page(margin: 0mm, {
  let (width, height) = (sheet.size.width * 1mm, sheet.size.height * 1mm)
  for (x, y, card) in sheet.cards {
    let drawing = side(card, width - 2 * border, height - 2 * border)
    place(dx: x * 1mm + border, dy: y * 1mm + border, drawing)
  }
  if sheet.cuts != none {
    cut-marks(sheet.cuts)
    // Along the side, because Letter has no room above or below.
    let caption = fitted(85mm, text(size: 6.5pt, fill: muted, sheet.caption))
    let margin = sheet.cuts.x.first() * 1mm
    let x = margin - if margin > 14mm { 8mm } else { 3.2mm }
    let y = sheet.cuts.y.first() * 1mm + 2mm
    place(dx: x, dy: y, rotate(-90deg, reflow: true, caption))
  }
})
