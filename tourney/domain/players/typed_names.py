"""Telling a name that is typed in full from the few letters that only look a player up.

Both find the players whose names start that way. But An Maes in full is not Anja Maes.
"""

from tourney.domain.players.likeness import parts_of
from tourney.domain.players.player import Player
from tourney.domain.players.word_order import is_first_name

_MOST_LETTERS_OF_A_START = 3
_SHORT_SURNAMES = {"bal", "bos", "cox", "dam", "kok", "mol", "nys", "pas", "pol", "vos", "wit"}


def is_another_name(typed: str, player: Player) -> bool:
    """Whether a text that finds this player reads as the whole name of somebody else."""
    parts, own = parts_of(typed), parts_of(player.name)
    words = [part for part in parts if len(part) > 1]
    if len(words) < 2 or sorted(parts) == sorted(own) or any(map(str.isdigit, typed)):
        return False
    # Nobody reaches for the capitals to type a few letters.
    if typed[0].isupper() and typed.split()[-1].istitle():
        return True
    whole = {*own, *_SHORT_SURNAMES}
    whole |= {word for word in words if own[0].startswith(word) and is_first_name(word)}
    names = [word for word in words if word in whole or len(word) > _MOST_LETTERS_OF_A_START]
    return len(names) > 1 and not whole.isdisjoint(names)
