"""Finding characters that belong in no name.

They come from a slip of the finger, or from a file in an encoding that Tourney does not read. A
list from DOS has Zo‰ for Zoë, and one from an old Mac has RenŽ for René.
"""

import string
import unicodedata

from tourney.language import _

_IN_NAMES = " .,-'’‘`´\"“”()/&–·"
_IN_OTHER_LABELS = _IN_NAMES + string.punctuation + "°"
_NO_REAL_LETTERS = "ƒˆªºµ"


def odd_signs(text: str, is_a_person: bool = True) -> list[str]:
    """Return each odd sign once. The name of a club or a category may have more punctuation."""
    allowed = _IN_NAMES if is_a_person else _IN_OTHER_LABELS
    neighbours = zip(f" {text}", text, f"{text[1:]} ", strict=False)
    odd = (sign for before, sign, after in neighbours if _is_odd(before, sign, after, allowed))
    return list(dict.fromkeys(odd))


def doubt_about(text: str, is_a_person: bool = True) -> str:
    """Return a sentence that names the odd signs in a text, or nothing if it has none."""
    if not (signs := odd_signs(text, is_a_person)):
        return ""
    return _(
        "“{text}” has a sign that belongs in no name or word: {signs}. Check the spelling. If it "
        "came from a text file, save that file again in UTF-8.",
        text=text,
        signs=" ".join(signs),
    )


def _is_odd(before: str, sign: str, after: str, allowed: str) -> bool:
    is_among_small_letters = before.islower() or (before.isalpha() and after.islower())
    if sign.isupper() and not sign.isascii() and is_among_small_letters:
        return True
    if sign == "‘" and before.islower():
        return True
    category = unicodedata.category(sign)
    is_letter_or_digit = category[0] in "LM" or category == "Nd"
    return sign in _NO_REAL_LETTERS or not (is_letter_or_digit or sign in allowed)
