// One version's worked solutions.
#import "common.typ": *
#show: setup
#set text(size: 9pt)
#set par(spacing: 0.8em)
#set page(columns: 2, footer: footer[Key to #quiz.title · Version #quiz.version])

== Version #quiz.version: worked solutions

#for (number, (kind, problem)) in quiz.kinds.zip(quiz.problems).enumerate(start: 1) {
  block(sticky: true, above: 1.5em, stroke: (top: 0.5pt), width: 100%, inset: (top: 1.5mm))[
    #strong[#number. #kind.title] \ #answers(problem.parts.map(part => part.key))
  ]
  blocks(problem.solution, figure-height: 34mm, inset: 3pt)
}
