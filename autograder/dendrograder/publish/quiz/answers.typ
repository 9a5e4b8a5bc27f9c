// The start of the key: every version's answers, a few lines each.
#import "common.typ": *
#show: setup
#set text(size: 9pt)
#set page(footer: footer[Key to #quiz.title · Answers])

= Key to #quiz.title

This key fits the papers with code #strong(quiz.code). Each part is worth one mark, #quiz.marks in all.
The answers to every version come first, and then the worked solutions.

#enum(..quiz.kinds.map(kind => [#kind.title (#raw(kind.name))]))
#v(4mm)

#for (version, questions) in quiz.answers.enumerate(start: 1) {
  block(breakable: false, above: 0pt, below: 0pt, inset: (y: 2mm), stroke: (top: 0.5pt), grid(
    columns: (20mm, 1fr, 1fr),
    gutter: 0.7em,
    grid.cell(rowspan: calc.ceil(questions.len() / 2), strong[Version #version]),
    ..questions.enumerate(start: 1).map(((number, keys)) => par(hanging-indent: 1.3em)[#number. #h(0.2em) #answers(keys)]),
  ))
}
