"""The second edition's general talents, role benefits, species talents and species abilities."""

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
    MEDICINE,
    NO_TRAIT,
    QUESTION,
    REROLL,
    REROLL_POOL,
    SCIENCE,
    SECURITY,
    make_immediate_price,
    make_substitution,
    make_toggle,
    make_trigger,
)

_IGNORE = AbilityReward(complications=1)
_REGAIN = AbilityReward(determination=1)
_PASSES = Effects(passes=1)

ENTRIES: dict[str, TalentEntry] = {
    # General
    "back-up-plans": (make_trigger("fail", AbilityReward(momentum=1), part="anyone"),),
    "calm-and-logical": (
        make_toggle(N_("a trait for a mood"), NO_TRAIT, price=AbilityPrice(stress=1)),
    ),
    "close-knit-crew": (make_trigger("scene", AbilityReward(momentum=1), short_of_holders=True),),
    "constant-presence": (
        make_trigger("any", _REGAIN, N_("their first appearance"), per="mission"),
    ),
    "constantly-watching": (
        make_toggle(N_("spotting danger or hidden enemies"), REROLL),
        CombatRule("dearer-first-turn", 2),
    ),
    "dauntless": (
        make_trigger(
            "any", AbilityReward(), N_("shrugging off a threat"), price=AbilityPrice(stress=2)
        ),
    ),
    "extra-effort": (make_toggle("", EASIER, price=AbilityPrice(stress=1, each="difficulty")),),
    "gut-feeling": (CombatRule("dearer-reinforcements", 2),),
    "indefatigable": (make_toggle(N_("retrying a task failed in this scene"), EASIER),),
    "no-hesitation": (CombatRule("first-turn", price=AbilityPrice(threat=1)),),
    "quick-survey": (make_trigger("scene", QUESTION, N_("about what their own senses tell")),),
    "reassuring": (
        make_trigger(
            "pass",
            AbilityReward(stress=1, to="ally", repeats=3),
            attributes=("presence",),
            price=AbilityPrice(1),
        ),
    ),
    "second-wind": (
        make_trigger(
            "any",
            AbilityReward(stress_from="half"),
            N_("on their turn, even if Defeated"),
            price=DETERMINATION,
        ),
    ),
    "self-reliant": (Ability(BONUS, bought_with="neither", bonus_for="difficulty"),),
    "tough": (Boost("stress", 2),),
    "voice-of-authority": (
        Ability(
            Effects(set_help=1), "assisting", attributes=("presence",), price=AbilityPrice(threat=2)
        ),
    ),
    "well-informed": (
        make_trigger(
            "scene",
            AbilityReward(questions=2),
            N_("from contacts and rumour"),
            price=AbilityPrice(threat=1),
        ),
    ),
    "methodical-planning": (),
    "no-pain-no-gain": (),
    # Experience
    "untapped-potential": (
        make_trigger(
            "pass", AbilityReward(bonus=1, die="under", risk=1), bought_with="either", chosen=True
        ),
    ),
    "veteran": (
        make_trigger("determination", AbilityReward(determination=1, die="under", under="control")),
    ),
    "experienced": (),
    # Augments and the mind
    "durability": (Boost("protection", 2),),
    "extrasensory-perception": (
        make_trigger(
            "any", AbilityReward(), N_("a hint from the GM"), price=AbilityPrice(threat=1)
        ),
    ),
    "neural-interface": (make_toggle(N_("linked to the computer in use"), REROLL),),
    "psychokinesis": (
        make_trigger(
            "any", AbilityReward(), N_("more force or more range"), price=make_immediate_price(1)
        ),
        CombatRule(
            "weapon",
            3,
            N_("ranged, Stun or Deadly"),
            AbilityPrice(threat=1),
            weapon=NaturalWeapon("ranged", ("stun", "deadly")),
        ),
    ),
    "sensory-replacement": (make_toggle(N_("finding what is hidden from that sense"), REROLL),),
    "telepathic-projection": (
        make_toggle(
            N_("a telepathic attack"),
            Effects(),
            SECURITY,
            attributes=("control",),
            use_attribute="presence",
        ),
        CombatRule(
            "weapon",
            3,
            N_("ranged, Stun or Deadly, Piercing"),
            weapon=NaturalWeapon("ranged", ("stun", "deadly", "piercing")),
        ),
    ),
    # Roles
    "chief-engineer": (
        make_toggle(
            N_("repairing a ship or pushing its limits"), REROLL, price=make_immediate_price(1)
        ),
    ),
    "chief-medical-officer": (Ability(BONUS, disciplines=MEDICINE, assisted=True),),
    "chief-of-security": (
        CombatRule(
            "hinder-target", 1, N_("after a hit in person"), AbilityPrice(1), when=("after-a-hit",)
        ),
    ),
    "chief-tactical-officer": (
        CombatRule("cheaper-damage", 1, N_("the ship's weapons"), when=("fire",)),
    ),
    "communications-officer": (
        Ability(Effects(set_ship=1), systems=("communications", "computers")),
    ),
    "flight-controller": (
        make_toggle(N_("piloting a starship"), BONUS, CONN),
        make_substitution(N_("flight or propulsion technology"), ENGINEERING, "conn"),
    ),
    "navigator": (
        make_substitution(N_("astrophysics or stellar navigation"), SCIENCE, "conn"),
        make_trigger(
            "complication",
            _IGNORE._replace(repeats=10),
            N_("flying through difficult space"),
            part="either",
            price=AbilityPrice(1),
        ),
    ),
    "operations-manager": (
        make_toggle(N_("helped by equipment that they made or altered"), REROLL, part="anyone"),
    ),
    "science-officer": (
        make_trigger("pass", QUESTION, systems=("computers", "sensors")),
        make_trigger("pass", QUESTION, N_("using a tricorder or the like"), fallback=True),
    ),
    "ships-counselor": (
        make_toggle(N_("helping someone in distress"), Effects(second_try=1), part="assisting"),
        make_trigger(
            "any",
            AbilityReward(determination=1, to="ally"),
            N_("counselling someone who challenged a value"),
            per="mission",
        ),
    ),
    "ships-doctor": (),
    # Species
    "abrupt-insights": (
        make_toggle(N_("social conflict"), Effects(bonus=1, complication_range=1), steps=3),
    ),
    "acute-senses": (make_toggle(N_("noticing what is hard to perceive"), REROLL),),
    "asking-the-right-questions": (
        make_toggle(N_("following up a question asked in this scene"), REROLL),
    ),
    "braklul": (
        Boost("protection", 1),
        make_toggle(N_("giving them First Aid"), REROLL, MEDICINE, part="ally"),
    ),
    "chosen-speaker": (make_toggle(N_("telepathy with someone willing"), REROLL),),
    "cultural-flexibility": (make_toggle(N_("dealing with an unfamiliar culture"), REROLL),),
    "faith-of-the-heart": (make_trigger("value", AbilityReward(momentum=1)),),
    "greed-is-eternal": (
        make_toggle(
            N_("negotiating for their own profit"), REROLL_POOL, price=AbilityPrice(threat=1)
        ),
    ),
    "guile-and-cunning": (
        make_trigger(
            "any", AbilityReward(), N_("keeping out of notice"), price=AbilityPrice(threat=1)
        ),
        make_toggle(
            N_("trying to notice them"), Effects(difficulty=1), part="opponent", after_use=True
        ),
    ),
    "healthy-suspicions": (
        make_trigger(
            "any",
            AbilityReward(),
            N_("asking whether an NPC is lying"),
            price=AbilityPrice(threat=1),
        ),
    ),
    "incisive-scrutiny": (make_trigger("pass", QUESTION, attributes=("control", "insight")),),
    "intense": (Ability(BONUS, bought_with="threat", bonus_for="die"),),
    "joined": (
        make_toggle(N_("a past host knew the field"), FOCUS, per="mission", times=2),
        make_toggle(N_("such a field again"), FOCUS, after_use=True),
    ),
    "killers-instinct": (
        CombatRule("free-deadly"),
        CombatRule(
            "harder-to-hit",
            1,
            N_("by a Deadly attack"),
            AbilityPrice(threat=1),
            when=("lethal",),
            asks=True,
        ),
    ),
    "kolinahr": (
        make_trigger(
            "any",
            AbilityReward(),
            N_("avoiding a trait for an emotion"),
            price=AbilityPrice(stress=1),
        ),
    ),
    "mental-discipline": (
        Boost("stress", plus=("control",), minus=("fitness",)),
        make_trigger(
            "any",
            AbilityReward(),
            N_("avoiding a trait for an emotion"),
            price=AbilityPrice(stress=2),
        ),
    ),
    "nerve-pinch": (
        make_substitution(N_("a nerve pinch"), SECURITY, "science"),
        make_substitution(N_("a nerve pinch"), SECURITY, "medicine"),
        CombatRule(
            "weapon",
            3,
            N_("melee, Stun, Intense"),
            weapon=NaturalWeapon("melee", ("stun", "intense")),
        ),
    ),
    "never-at-face-value": (
        make_trigger("any", QUESTION, price=AbilityPrice(threat=1), per="scene"),
    ),
    "never-place-friendship-above-profit": (
        make_trigger(
            "complication",
            AbilityReward(),
            N_("sparing themselves alone"),
            part="assisting",
            price=AbilityPrice(threat=1),
        ),
    ),
    "open-book": (
        make_trigger(
            "any",
            QUESTION,
            N_("about the mind of someone who enters"),
            price=make_immediate_price(1),
        ),
    ),
    "orb-experience": (
        make_trigger("value", _REGAIN, N_("the Orb's value, which counts twice"), per="mission"),
    ),
    "paranoia": (CombatRule("dearer-first-turn", 1),),
    "patient": (Ability(BONUS, bought_with="momentum", bonus_for="die"),),
    "pheromones": (
        make_toggle(N_("swaying someone susceptible"), Effects(bonus=2)),
        make_toggle(N_("dealing with someone they give a headache"), Effects(complication_range=1)),
    ),
    "proud-and-honorable": (
        make_toggle(
            N_("resisting pressure to act dishonourably"),
            _PASSES,
            price=AbilityPrice(threat=1, each="difficulty"),
        ),
    ),
    "regimented-mind": (make_toggle(N_("one task following up a question in this scene"), EASIER),),
    "resolute": (Boost("stress", plus=("command",)),),
    "strong-pagh": (
        make_toggle(
            N_("resisting coercion or threats"),
            _PASSES,
            price=AbilityPrice(stress=1, each="difficulty"),
        ),
    ),
    "sturdy": (
        make_trigger(
            "complication",
            _IGNORE,
            N_("a physical setback"),
            part="either",
            price=AbilityPrice(stress=1),
        ),
        CombatRule("protection", 1, N_("against Stun attacks"), when=("non-lethal",)),
    ),
    "that-wasnt-me": (
        make_trigger("any", AbilityReward(), N_("being trusted, sincerely"), price=AbilityPrice(2)),
        make_trigger(
            "any", AbilityReward(), N_("being trusted, falsely"), price=AbilityPrice(threat=2)
        ),
    ),
    "the-ends-justify-the-means": (
        make_trigger("determination", _REGAIN, N_("for a Directive, to pay for a second benefit")),
    ),
    "the-will-of-the-prophets": (
        make_trigger("any", _REGAIN, N_("the GM spends 3 Threat at once"), per="mission"),
    ),
    "warriors-spirit": (
        make_toggle(N_("in melee"), REROLL_POOL, during=("melee", "parry"), bought_with="threat"),
    ),
    "wary": (make_toggle(N_("spotting an enemy or hazard"), REROLL),),
    "breadth-of-study": (),
    "telepathic": (),
    "the-great-material-continuum": (),
}
