"""The first edition's own talents, role benefits and species talents."""

from ...message import N_
from ..effects import Effects
from ..model import (
    Ability,
    AbilityPrice,
    AbilityReward,
    Boost,
    CombatRule,
    NaturalWeapon,
    TalentEntry,
)
from .builders import (
    BONUS,
    CONN,
    DETERMINATION,
    EASIER,
    ENGINEERING,
    FOCUS,
    FREE_DIE,
    MEDICINE,
    MUCH_EASIER,
    REGENERATING,
    REROLL,
    SCIENCE,
    SECURITY,
    TECHNICAL,
    make_substitution,
    make_toggle,
    make_trigger,
    make_waiver,
)

_READINGS: TalentEntry = (
    Ability(BONUS, systems=("computers", "sensors"), for_questions=True),
    make_toggle(N_("using a tricorder"), BONUS, for_questions=True, fallback=True),
)

ENTRIES: dict[str, TalentEntry] = {
    # Roles. A department is an advantage, so it makes a task one step easier.
    "chief-engineer": (make_toggle(N_("aboard, with the engineering department"), EASIER),),
    "chief-medical-officer": (make_toggle(N_("aboard, with the medical department"), EASIER),),
    "chief-of-security": (make_toggle(N_("aboard, with a security detachment"), EASIER),),
    "communications-officer": (make_waiver(N_("made harder by a language or cipher")),),
    "flight-controller": (
        make_substitution(N_("flight or propulsion technology"), ENGINEERING, "conn"),
    ),
    "operations-manager": _READINGS,
    "science-officer": _READINGS,
    "ships-counselor": (
        make_toggle(N_("reading someone's mood or intent"), BONUS, for_questions=True),
    ),
    # Disciplines
    "a-little-more-power": (
        CombatRule(
            "power",
            1,
            N_("after an Engineering pass aboard"),
            AbilityPrice(1),
            when=("engineering-pass",),
        ),
    ),
    "dedicated-focus": (Ability(Effects(bonus_per_critical=1), focus=True, chosen=True),),
    "field-medicine": (make_waiver(N_("made harder by a lack of equipment"), MEDICINE),),
    "follow-my-lead": (
        make_trigger(
            "pass",
            AbilityReward(),
            N_("in danger, to assist an ally's next task"),
            price=DETERMINATION,
            per="scene",
        ),
    ),
    "in-the-nick-of-time": (Ability(Effects(progression=1), disciplines=TECHNICAL, extended=True),),
    "intense-scrutiny": (
        Ability(Effects(scrutinize=2), attributes=("control", "reason"), extended=True),
    ),
    "mean-right-hook": (CombatRule("vicious", 1, N_("unarmed"), when=("unarmed",)),),
    "precise-evasion": (
        CombatRule(
            "no-penalty",
            1,
            N_("for attacking during Evasive Action"),
            AbilityPrice(2),
            when=("evasive-action",),
        ),
    ),
    "push-the-limits": (
        make_toggle(N_("made harder by conditions or engine damage"), EASIER, CONN, floor=1),
    ),
    "quick-study": (make_waiver(N_("made harder by an unfamiliar treatment or species")),),
    "testing-a-theory": (
        make_toggle(N_("after a pass in the same field this mission"), FREE_DIE, TECHNICAL),
    ),
    # General
    "constantly-watching": (make_toggle(N_("spotting danger or hidden enemies"), EASIER),),
    "dauntless": (make_toggle(N_("standing up to threats"), FREE_DIE),),
    "tough": (CombatRule("cheaper-avoid", 1, N_("never below 1")),),
    "untapped-potential": (
        make_trigger("pass", AbilityReward(bonus=1, die="score", risk=1), bought_with="either"),
    ),
    "veteran": (make_trigger("determination", AbilityReward(determination=1, die="effect")),),
    # Species
    "cultural-flexibility": (make_toggle(N_("dealing with an unfamiliar culture"), EASIER),),
    "incisive-scrutiny": (Ability(BONUS, attributes=("control", "insight"), for_questions=True),),
    "joined": (
        make_toggle(N_("a past host knew the field"), FOCUS, per="mission"),
        make_toggle(N_("that field again, in the same scene"), FOCUS, after_use=True),
    ),
    "kolinahr": (make_toggle(N_("resisting coercion, pain or a mental attack"), MUCH_EASIER),),
    "nerve-pinch": (
        make_substitution(N_("a nerve pinch"), SECURITY, "science"),
        make_substitution(N_("a nerve pinch"), SECURITY, "medicine"),
        CombatRule(
            "weapon",
            1,
            N_("melee, Intense and Non-lethal"),
            weapon=NaturalWeapon("melee", ("intense", "non-lethal"), SCIENCE + MEDICINE),
        ),
    ),
    "proud-and-honorable": (make_toggle(N_("resisting pressure to act dishonourably"), EASIER),),
    "resolute": (Boost("stress", 3),),
    "strong-pagh": (make_toggle(N_("resisting coercion or threats"), EASIER),),
    "sturdy": (
        CombatRule("protection", 1, N_("against non-lethal attacks"), when=("non-lethal",)),
        CombatRule("cheaper-action", 1, N_("resisting Knockdown"), when=("knockdown",)),
    ),
    "orb-experience": (),
    # Ships
    "advanced-research-facilities": (
        make_toggle(N_("research"), BONUS, SCIENCE, systems=("computers",), for_questions=True),
    ),
    "advanced-sensor-suites": (
        Ability(
            EASIER,
            systems=("sensors",),
            story=N_("while Sensors have no breach"),
            unless="breached",
        ),
    ),
    "backup-eps-conduits": (
        CombatRule("keep-power", 1, N_("when damage would drain it"), when=("drained",)),
    ),
    "electronic-warfare-systems": (
        CombatRule("extra-target", 1, N_("intercepting or jamming"), AbilityPrice(2), by_hand=True),
    ),
    "fast-targeting-systems": (
        CombatRule("no-penalty", 1, N_("for aiming at a system"), when=("called-shot",)),
    ),
    "improved-damage-control": (
        make_toggle(
            N_("Damage Control"),
            Effects(rerolls=1, progression=1),
            part="anyone",
            during=("damage-control",),
        ),
    ),
    "improved-power-systems": (
        CombatRule(
            "power", 2, N_("in Power Management"), AbilityPrice(1), when=("power-management",)
        ),
    ),
    "improved-reaction-control-system": (
        make_toggle(N_("a manoeuvre made harder by obstacles"), EASIER, CONN, part="anyone"),
    ),
    "improved-shield-recharge": (
        CombatRule("shields", 1, N_("beyond the usual, when regenerating"), when=REGENERATING),
        CombatRule("shields", 3, N_("more, when regenerating"), AbilityPrice(1), when=REGENERATING),
    ),
    "improved-warp-drive": (CombatRule("keep-power", 1, N_("when going to warp"), when=("warp",)),),
    "modular-laboratories": (
        make_toggle(N_("work that the laboratories are set up for"), EASIER, part="anyone"),
    ),
    "rapid-fire-torpedo-launcher": (
        make_toggle(N_("a torpedo salvo"), REROLL, systems=("weapons",), during=("salvo",)),
        CombatRule("reroll-damage", story=N_("a torpedo salvo"), when=("salvo",)),
    ),
    "rugged-design": (
        make_toggle(
            N_("repairing the ship"), EASIER, part="anyone", floor=1, during=("damage-control",)
        ),
    ),
    "runabout-module-attacks": (CombatRule("damage", 2, N_("all its weapons"), when=("ships",)),),
    "secondary-reactors": (Boost("power", 5),),
    "crew-basic": (),
    "crew-exceptional": (),
    "crew-proficient": (),
    "crew-talented": (),
    "quantum-torpedoes": (),
    "runabout-module-cargo-transport": (),
    "runabout-module-long-duration-mission": (),
    "runabout-module-passenger-transport": (),
}
