// The layout of an invoice. `content.py` gives every word and figure as a string, which Typst never reads as markup.
#let invoice = json(bytes(sys.inputs.content))
#let (navy, grey, red) = (rgb("1f3a5f"), luma(95), rgb("a02020"))
#let hairline = 0.4pt + luma(200)

#set document(title: invoice.title, date: datetime(..invoice.date))
// Other scripts fall back to any font that has them. Noto Sans Arabic draws a letter's dots as glyphs of their own,
// which garbles text that is copied or searched, so Naskh goes before it.
#set text(font: ("Noto Sans", "Noto Naskh Arabic", "Noto Sans CJK SC"), size: 9pt)
#set text(ligatures: false, cjk-latin-spacing: none, top-edge: 0.72em)
#set par(leading: 0.55em)
#set grid(column-gutter: 1.2em, row-gutter: 0.65em)
#show heading: set text(size: 10pt, fill: navy)
#show heading: set block(above: 2em, below: 0.9em)
#set page(
  paper: "a4",
  margin: (x: 18mm, top: 18mm, bottom: 22mm),
  footer: text(size: 8pt, fill: grey, context [
    #invoice.title #h(1fr) Page #counter(page).display() of #counter(page).final().first()
  ]),
  background: if invoice.is_draft { rotate(-45deg, text(size: 130pt, weight: "bold", fill: luma(240))[DRAFT]) },
)

// Text that a person wrote. Each line runs in the direction of its first letter.
#let written(lines, longest-word: 24) = {
  // A word that may be wider than its column can break anywhere, with no character added to it.
  show regex("[\\p{Latin}\\p{Greek}\\p{Cyrillic}[:digit:][:punct:]]{" + str(longest-word + 1) + ",}"): word => {
    word.text.clusters().chunks(4).map(part => box(part.join())).join()
  }
  for line in lines.split("\n") {
    let is-rtl = line.contains(regex("^\\P{L}*[\\p{Arabic}\\p{Hebrew}]"))
    // Chinese, Japanese and Korean draw some of the same characters differently.
    let lang = if lines.contains(regex("[\\p{Hiragana}\\p{Katakana}]")) { "ja" }
      else if lines.contains(regex("\\p{Hangul}")) { "ko" }
      else { "en" }
    set text(dir: if is-rtl { rtl } else { ltr }, lang: lang)
    align(left, block(spacing: 0.65em, line))
  }
}
#let labelled(rows) = grid(
  columns: (26mm, 1fr),
  ..rows.map(((label, value)) => (text(fill: grey, label), written(value))).flatten(),
)

#text(size: 20pt, weight: "bold", fill: navy, invoice.title)
#if invoice.purpose != "" { block(above: 1.2em, invoice.purpose) }
#if invoice.is_draft {
  block(width: 100%, inset: 8pt, stroke: 0.6pt + red, {
    text(fill: red, weight: "bold")[This is a draft. Do not pay it.]
    for note in invoice.notes { written(note) }
  })
}

#v(1em)
#grid(columns: (1fr, 1fr), column-gutter: 10mm, ..invoice.parties.map(party => {
  text(fill: grey, party.label)
  text(size: 11pt, weight: "bold", written(party.name))
  for part in (party.address, party.tax_id).filter(part => part != "") { written(part) }
}))
#v(1em)
#labelled(invoice.facts)
#v(1em)

// Most invoices carry no loss, and then that column is left out.
#let carries-loss = invoice.lines.any(line => line.figures.at(1) != "")
#let shown(cells) = if carries-loss { cells } else { cells.slice(0, -2) + (cells.last(),) }
#table(
  columns: shown((34mm, 1fr, auto, auto, auto)),
  align: shown((left, left, right, right, right)),
  inset: 5pt,
  stroke: (x: none, y: hairline),
  table.header(..shown(invoice.columns).map(name => table.cell(fill: navy, text(fill: white, weight: "bold", name)))),
  ..invoice.lines.map(line => (
    written(line.party, longest-word: 13),
    written(line.description) + if line.remark != "" { block(above: 0.65em, text(size: 8pt, fill: grey, line.remark)) },
    ..shown(line.figures),
  )).flatten().map(table.cell.with(breakable: false)),
  ..if invoice.lines == () { (table.cell(colspan: 4)[There is nothing to bill for this month.],) },
)
#block(breakable: false, width: 100%, above: 0.4em, {
  let (..parts, total) = invoice.sums
  align(right, table(
    columns: 2,
    align: right,
    inset: (left: 16pt, rest: 5pt),
    stroke: none,
    ..parts.flatten(),
    table.hline(stroke: 0.8pt + navy),
    ..total.map(text.with(size: 11pt, weight: "bold")),
  ))
  if invoice.tax_note != "" { written(invoice.tax_note) }
})

#block(breakable: false, above: 2em)[
  = Payment
  #labelled(invoice.payment)
]

= How it was worked out
#set text(size: 8pt)
#invoice.basis.join(" ")
#labelled(invoice.periods)

#if invoice.rates != () [
  = Exchange rates
  #block(sticky: true)[Units for one euro. A day that is not listed takes the latest rate before it.]
  #for (currency, rates) in invoice.rates {
    let across = if rates.any(((day, rate)) => rate.len() > 9) { 4 } else { 6 }
    block(breakable: false, stroke: (top: hairline), inset: (top: 5pt), spacing: 7pt, grid(
      columns: (12mm, 1fr),
      strong(currency),
      grid(
        columns: (1fr,) * across,
        column-gutter: 0.5em,
        ..rates.map(((day, rate)) => [#box(width: 10.5mm, align(right, text(fill: grey, day))) #rate]),
      ),
    ))
  }
]
