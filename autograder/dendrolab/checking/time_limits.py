"""How long one call may take, and when a slow answer is let off a large input.

The rule, at the default of 2 seconds:

1. A call may take 2 seconds of CPU time or, if that is more, six times what the answer's own
   time on smaller inputs predicts (growing as n⁴), up to 30 seconds.
2. A call that takes longer has hung, and its part is lost.
3. But on an input of over 12 points for which over 5 seconds are predicted, the answer is only
   slow: it gets 2 seconds, and if it needs more, that input is left out at no cost.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

SMALL = 12  # an input of up to this size is never left out
_GROWTH = 4
_MARGIN = 6
# In units of the course's limit for one call.
_SLOW, _LONGEST, _ALL_CALLS = 2.5, 15, 60
# Waiting in full for every later hang would only hold up the class.
_AFTER_AN_OVERRUN = 1 / 16


class Limit(NamedTuple):
    seconds: float
    may_skip: bool  # passing it means that the input is left out, and not that the answer hung


@dataclass
class CallTimes:
    """What the calls to one answer have taken so far."""

    longest: dict[int, float] = field(default_factory=dict)  # seconds, by the size of the input
    total: float = 0.0
    has_overrun: bool = False
    left_out: list[int] = field(default_factory=list)  # the sizes of those inputs
    never_skip_up_to: int = SMALL

    def limit(self, size: int, seconds: float) -> Limit:
        """The limit for the next call, where the course allows `seconds` for one."""
        least = seconds * (_AFTER_AN_OVERRUN if self.has_overrun else 1)
        predicted = self._predicted(size)
        if size > self.never_skip_up_to and predicted > _SLOW * seconds:
            return Limit(least, may_skip=True)
        return Limit(max(least, min(_MARGIN * predicted, _LONGEST * seconds)), may_skip=False)

    def finished(self, size: int, seconds: float, calls: int = 1) -> None:
        self.longest[size] = max(seconds / calls, self.longest.get(size, 0))
        self.total += seconds

    def overran(self, size: int, limit: Limit) -> None:
        self.has_overrun = True
        if limit.may_skip:
            self.total += limit.seconds
            self.left_out.append(size)
        else:
            self.never_skip_up_to = max(self.never_skip_up_to, size)

    def are_used_up(self, seconds: float) -> bool:
        return self.total > _ALL_CALLS * seconds

    def for_a_retry(self) -> "CallTimes":
        """A fresh start, in which no size that has been judged once can be left out."""
        return CallTimes(never_skip_up_to=max([self.never_skip_up_to, *self.longest]))

    def _predicted(self, size: int) -> float:
        if not self.longest:
            return 0.0
        known = max((each for each in self.longest if each <= size), default=min(self.longest))
        return self.longest[known] * max(1.0, size / max(known, 1)) ** _GROWTH


def size_of(args: tuple[Any, ...]) -> int:
    """The length of the longest list or array."""
    return max([0] + [len(a) for a in args if type(a) is list or getattr(a, "ndim", 0) > 0])
