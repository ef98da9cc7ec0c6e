"""Two digits that may be a year: whether they are, and of which century."""

from __future__ import annotations

from collections.abc import Collection, Iterable

FIRST_OLD_YEAR = 60  # from here, two digits are of the last century
FIRST_OLD_BIRTH = 30
_NEAR = 5  # years
_CENTURY = 100


def are_years(months: Iterable[tuple[str, int]]) -> bool:
    """Whether the numbers beside months are years, as in `Jan-24`, and not days, as in `Jan-08`."""
    pairs = list(months)
    names, numbers = {name[:3].lower() for name, _ in pairs}, {number for _, number in pairs}
    return is_run(numbers) and len(numbers) <= len(names)


def is_run(years: Collection[int]) -> bool:
    """Whether each follows on from another, but for the first."""
    return sum((year - 1) % _CENTURY not in years for year in years) == 1


def first_old_year(years: Collection[int], is_birth: bool) -> int:
    """From where the years are of the last century, so that 59 and 60 stay neighbours."""
    usual = FIRST_OLD_BIRTH if is_birth else FIRST_OLD_YEAR

    def neighbours(step: int) -> int:
        """The last year that is reached from the usual one without a gap."""
        reached = usual
        for year in sorted(years)[::step]:
            if 0 < (year - reached) * step <= _NEAR:
                reached = year
        return reached

    first, last = neighbours(-1), neighbours(1)
    if first == usual or (last == usual and usual not in years):
        return usual
    if first < _NEAR:
        return usual  # they go all round the century
    is_to_come = not is_birth and first < FIRST_OLD_BIRTH and last < _CENTURY - _NEAR
    return last + 1 if is_to_come else first
