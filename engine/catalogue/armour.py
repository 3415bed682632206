"""Standard armour by id. It is separate from the weapons because the cast's statistics need it."""

from ..crew.equipment import Armour
from ..message import N_
from ..refusal import check_choice
from ..rules.editions import RULE_SETS
from ..types import RulesId

# The name of each piece, and its Protection by edition.
STANDARD_ARMOUR = {
    "environment-suit": (N_("Environment suit"), {"1e": 1, "2e": 1}),
    "vest": (N_("Armoured vest"), {"1e": 1, "2e": 1}),
    "body-armour": (N_("Body armour"), {"1e": 2, "2e": 2}),
    "force-field": (N_("Personal force field"), {"1e": 4, "2e": 3}),
}


def get_standard_armour(armour_id: str) -> Armour:
    name, protections = STANDARD_ARMOUR[check_choice(N_("The armour"), armour_id, STANDARD_ARMOUR)]
    return Armour(name, protections["1e"], standard=armour_id)


def get_protection(armour: Armour, rules: RulesId) -> int:
    if armour.standard in STANDARD_ARMOUR:
        _, protections = STANDARD_ARMOUR[armour.standard]
        return protections[RULE_SETS[rules].equipment_edition]
    return armour.protection
