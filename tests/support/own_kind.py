"""An instructor's kind, whose text holds every character that some format treats specially."""

from dendrolab.questions import Code, Problem, Table, choice, kind, number

AWKWARD = "<b>x<y</b> & 'q' \"d\" ]]> #panic() $x$ {1:NM:=1} ~a\\} </script>"


@kind("Awkward <i>/</i> & text", lesson="extra", minutes=1)
def awkward(rng):
    n = rng.randrange(1000)
    return Problem(
        [f"{AWKWARD} {n}", Table([[AWKWARD, 1], [2, 3]]), Code(AWKWARD)],
        [
            number(AWKWARD, -0.125, (2, AWKWARD)),
            choice(rng, "Pick", AWKWARD, {"other": AWKWARD}),
        ],
        [AWKWARD],
    )
