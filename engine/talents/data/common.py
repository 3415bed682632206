"""Talents whose rules are the same in both editions."""

from ...message import N_
from ..effects import Effects
from ..model import Ability, AbilityPrice, AbilityReward, Boost, CombatRule, TalentEntry
from .builders import (
    BONUS,
    COMMAND,
    CONN,
    DETERMINATION,
    EASIER,
    ENGINEERING,
    FREE_DIE,
    MEDICINE,
    MUCH_EASIER,
    NO_COMPLICATION,
    QUESTION,
    REROLL,
    REROLL_POOL,
    SCIENCE,
    make_immediate_price,
    make_substitution,
    make_toggle,
    make_trigger,
)

ENTRIES: dict[str, TalentEntry] = {
    "advisor": (Ability(REROLL, "assisting", COMMAND),),
    "augmented-ability": (
        make_toggle("", Effects(successes=1, complication_range=2), chosen=True),
    ),
    "bold": (Ability(REROLL, bought_with="threat", chosen=True),),
    "cautious": (Ability(REROLL, bought_with="momentum", chosen=True),),
    "close-protection": (
        CombatRule("protect-ally", 1, N_("after a hit"), AbilityPrice(1), when=("after-a-hit",)),
    ),
    "collaboration": (
        make_toggle(
            N_("one of their focuses applies"),
            Effects(lends=1, focus=1),
            part="ally",
            chosen=True,
            price=make_immediate_price(1),
        ),
        make_toggle(
            N_("none of their focuses applies"),
            Effects(lends=1),
            part="ally",
            chosen=True,
            price=make_immediate_price(1),
            fallback=True,
        ),
    ),
    "commanding-officer": (
        make_trigger("any", AbilityReward(determination=1, to="ally"), price=DETERMINATION),
    ),
    "computer-expertise": (make_toggle(N_("programming or studying a computer"), FREE_DIE),),
    "defuse-the-tension": (make_toggle(N_("talking someone out of violence"), FREE_DIE),),
    "doctors-orders": (
        make_substitution(N_("coordinating or ordering people"), COMMAND, "medicine"),
    ),
    "executive-officer": (
        make_trigger(
            "determination",
            AbilityReward(determination=1, to="spender"),
            part="ally",
            price=make_immediate_price(3),
        ),
    ),
    "first-response": (
        make_toggle(N_("First Aid in combat"), FREE_DIE, MEDICINE, during=("first-aid", "treat")),
    ),
    "fly-by": (make_toggle(N_("one of the two tasks is piloting"), EASIER, second_task=True),),
    "former-initiate": (
        Ability(REROLL_POOL, attributes=("control", "reason"), determination=True),
    ),
    "i-know-my-ship": (make_toggle(N_("tracing a fault in their own ship"), FREE_DIE),),
    "jury-rig": (make_toggle(N_("a repair that will not last"), MUCH_EASIER, ENGINEERING),),
    "pack-tactics": (make_toggle(N_("in combat"), BONUS, part="assisting"),),
    "parent-figure": (Ability(NO_COMPLICATION, "either", helpers=2),),
    "quick-to-action": (
        CombatRule("shared-initiative", story=N_("in the first round"), when=("first-round",)),
    ),
    "spirit-of-discovery": (make_trigger("any", AbilityReward(momentum=3), price=DETERMINATION),),
    "starship-expert": (
        make_toggle(N_("working out what a ship is"), BONUS, CONN, for_questions=True),
    ),
    "studious": (make_trigger("any", QUESTION, N_("after paying for a question")),),
    "technical-expertise": (
        Ability(Effects(rerolls=1, ship_reroll=1), systems=("computers", "sensors")),
    ),
    "the-ushaan": (
        make_toggle(N_("in melee"), REROLL_POOL, during=("melee", "parry"), bought_with="threat"),
    ),
    "empathy": (),
    "mind-meld": (),
    "personal-effects": (),
    "supervisor": (),
    "telepathy": (),
    # Ships
    "ablative-armor": (Boost("resistance", 2),),
    "advanced-shields": (Boost("shields", 5),),
    "advanced-sickbay": (
        make_toggle(
            N_("medicine or biology in sickbay"), EASIER, MEDICINE + SCIENCE, part="anyone"
        ),
    ),
    "high-resolution-sensors": (
        Ability(BONUS, systems=("sensors",), story=N_("outside combat"), unless="in-battle"),
    ),
    "improved-hull-integrity": (Boost("resistance", 1),),
    "improved-impulse-drive": (
        CombatRule(
            "harder-to-hit", 1, N_("after moving at impulse"), AbilityPrice(2), when=("at-impulse",)
        ),
    ),
    "redundant-systems": (
        CombatRule("backups", 1, N_("in the chosen system"), per="mission", when=("ships",)),
    ),
    "command-ship": (),
    "diplomatic-suites": (),
    "emergency-medical-hologram": (),
    "extensive-shuttlebays": (),
    "saucer-separation": (),
}
