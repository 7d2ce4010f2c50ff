"""Telling a score with a digit too many or too few from one that was really made."""

from collections.abc import Mapping, Sequence
from statistics import median_high, median_low

# These are far above ordinary play, and below what a doubled digit makes of an ordinary score.
UNLIKELY_TURN = 150
UNLIKELY_MEAN = 70
FAR_APART = 4  # A digit more or less makes a factor of ten, and players differ by two or three.
FEWEST_TURNS = 5  # In fewer turns, anyone can score next to nothing.
FEWEST_OTHERS = 3  # Fewer players than this do not show what is usual in a hall.
SAMPLE = 12  # So many players do.

_LOW_MEAN = 5  # In 21 turns, this questions every total of two digits.
_APART = 2.5  # Without its first digit, 299 is still a third of what it was.
_ALIKE = 2  # A list can hold another game, or the sum of two, so that all its scores are high.


def sample_of(means: Mapping[str, float]) -> dict[str, float]:
    """Return some of the players' means, spread evenly from the lowest to the highest."""
    ordered = sorted((mean, player) for player, mean in means.items() if mean > 0)
    step = max(1, len(ordered) // SAMPLE)
    return {player: mean for mean, player in ordered[step // 2 :: step]}


def is_too_high(score: int, turns: int, others: Sequence[float] = ()) -> bool:
    """Whether a score is far above ordinary play. `others` are other players' means per turn."""
    if len(others) >= FEWEST_OTHERS and score <= _ALIKE * median_low(others) * turns:
        return False
    return score > max(UNLIKELY_TURN, UNLIKELY_MEAN * turns)


def is_far_above(score: int, turns: int, others: Sequence[float]) -> bool:
    """Whether a score is several times what is usual among the others."""
    if turns < FEWEST_TURNS or len(others) < FEWEST_OTHERS or not _are_word_scores(others):
        return False
    return score > FAR_APART * median_high(others) * turns


def is_too_low(score: int, turns: int, others: Sequence[float], is_only_paper: bool) -> bool:
    """Whether a score is a fraction of the others'.

    A second paper catches a dropped digit too, so with one it takes more to hold up the clerk.
    """
    if turns < FEWEST_TURNS or score < 0 or (others and not _are_word_scores(others)):
        return False
    if not others:
        return is_only_paper and score / turns < _LOW_MEAN
    lowest = min(others) * turns
    if not is_only_paper:
        return len(others) > FEWEST_OTHERS and 0 < score < lowest / FAR_APART
    lacks_a_digit = len(str(score)) < len(str(round(lowest))) and score < lowest / _APART
    return lacks_a_digit or score / turns < median_low(others) / FAR_APART


def _are_word_scores(means: Sequence[float]) -> bool:
    """Whether these can be a word game's. Points for places, or for wins, lie further apart."""
    return median_high(means) >= _LOW_MEAN


def stands_apart(score: int, others: Sequence[int]) -> bool:
    """Whether a score at a table is several times all others of its round, or a fraction of them.

    Small scores can lie that far apart by themselves.
    """
    if len(others) < FEWEST_OTHERS:
        return False
    is_high = score > max(UNLIKELY_TURN, FAR_APART * max(others))
    return is_high or (min(others) > UNLIKELY_TURN and 0 < score < min(others) / FAR_APART)
