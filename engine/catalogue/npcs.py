"""Creating an NPC from only a name and a tier."""

from ..crew.roster import Member, Tier
from ..message import N_
from ..refusal import check_choice
from .weapons import get_standard_weapon

# The scores favour Control, Daring and Security, because most quick NPCs are combatants.
QUICK_SCORES: dict[Tier, tuple[int, ...]] = {
    "minor": (9, 9, 8, 7, 7, 8, 1, 1, 1, 2, 1, 1),
    "notable": (10, 10, 9, 8, 8, 9, 2, 2, 2, 3, 1, 1),
    "major": (11, 11, 10, 9, 9, 10, 4, 2, 2, 4, 2, 2),
}


def make_quick_npc(name: str, tier: Tier) -> Member:
    scores = QUICK_SCORES[check_choice(N_("The tier"), tier, QUICK_SCORES)]
    weapons = get_standard_weapon("unarmed"), get_standard_weapon("disruptor-pistol")
    return Member(name.strip(), scores, "npc", "hostile", tier=tier, weapons=weapons)
