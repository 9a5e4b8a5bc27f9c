// What the papers and the key share. The fonts are those that come inside Typst.
#let quiz = json(bytes(sys.inputs.data))

#let setup(body) = {
  set page(paper: quiz.paper, margin: (x: 17mm, top: 17mm, bottom: 20mm))
  set text(font: ("Libertinus Serif", "New Computer Modern Math"), lang: "en", region: "gb")
  show raw: set text(font: "DejaVu Sans Mono")
  body
}

#let marks(count) = [#count mark#if count != 1 [s]]
#let part-letter(index) = numbering("(a)", index + 1)

#let answers(keys) = keys.enumerate().map(((index, key)) => box[#part-letter(index) #strong(key)]).join([#h(0.4em) ])
#let footer(name) = context text(size: 9pt)[#name · Code #quiz.code #h(1fr) Page #counter(page).display("1 of 1", both: true)]

#let blocks(items, figure-height: auto, inset: 5pt) = for (kind, value) in items {
  if kind == "text" {
    par(value)
  } else if kind == "code" {
    raw(value, block: true)
  } else if kind == "figure" {
    image(bytes(value), format: "svg", height: figure-height, fit: "contain")
  } else {
    block(breakable: false, table(
      columns: value.first().len(),
      align: center,
      inset: (x: 1.3 * inset, y: inset),
      stroke: 0.4pt,
      table.hline(y: 1, stroke: 1pt),
      table.vline(x: 1, stroke: 1pt),
      ..value.flatten(),
    ))
  }
}
