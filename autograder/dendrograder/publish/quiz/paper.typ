// One version's paper.
#import "common.typ": *
#show: setup
#set text(size: 11pt)
#set page(footer: footer[#quiz.title · Version #quiz.version])

#let line-to-fill(label, width) = [#label #box(width: width, stroke: (bottom: 0.5pt))]
#let tick-box = box(width: 0.8em, height: 0.8em, stroke: 0.6pt, baseline: 0.1em) + h(0.4em)

// Grids would be simpler here, but nested ones take much longer to lay out.
#let answer-area(index, part) = {
  place(part-letter(index))
  if part.options == none {
    place(right, dy: -2mm, rect(width: 20mm, height: 7.5mm, stroke: 0.6pt))
    pad(left: 1.6em, right: 22mm, bottom: 2.5mm, part.label)
  } else {
    let options = part.options.map(option => box(tick-box + option)).join([#h(1em) ])
    pad(left: 1.6em, bottom: 1mm, part.label + linebreak() + options)
  }
}

#text(size: 16pt, strong(grid(columns: (1fr, auto), gutter: 1em, quiz.title, [Version #quiz.version])))
#v(3mm)
#line-to-fill([Name], 2fr) #h(1em) #line-to-fill([Student id], 1fr) #h(1em) #line-to-fill([Mark], 12mm) / #quiz.marks

Each part is worth one mark. Write a number in each answer box, or tick one option.
If a number has more than two decimals, round it to two.

#for (number, (kind, problem)) in quiz.kinds.zip(quiz.problems).enumerate(start: 1) {
  block(breakable: false, width: 100%, stroke: (top: 0.8pt), inset: (top: 3mm), {
    block(below: 5mm)[#strong[#number. #kind.title] #h(1fr) #marks(problem.parts.len())]
    stack(
      dir: ltr,
      spacing: 4%,
      block(width: 48%, blocks(problem.given, figure-height: 50mm)),
      block(width: 48%, for (index, part) in problem.parts.enumerate() { answer-area(index, part) }),
    )
    v(calc.min(kind.minutes, 8) * 3mm) // room for working
  })
  v(1fr)
}
