"""The second edition's talents of the six departments."""

from ...message import N_
from ...types import ATTACKS, SHIP_ATTACKS
from ..effects import Effects
from ..model import Ability, AbilityPrice, AbilityReward, CombatRule, TalentEntry
from .builders import (
    BONUS,
    COMMAND,
    CONN,
    DETERMINATION,
    EASIER,
    ENGINEERING,
    FOCUS,
    FREE_DIE,
    IMPACT,
    MEDICINE,
    MUCH_EASIER,
    NO_COMPLICATION,
    NO_TRAIT,
    QUESTION,
    REROLL,
    REROLL_POOL,
    SCIENCE,
    SECURITY,
    TECHNICAL,
    make_immediate_price,
    make_substitution,
    make_toggle,
    make_trigger,
    make_waiver,
)

_ANY_ATTACK = ATTACKS + SHIP_ATTACKS
_NARROWER = Effects(complication_range=-1)
_RISKIER = Effects(difficulty=-1, complication_range=1)

ENTRIES: dict[str, TalentEntry] = {
    # Command
    "bargain": (make_toggle(N_("persuading after making an offer"), Effects(rerolls=1, impact=1)),),
    "bolster": (
        make_trigger(
            "pass",
            AbilityReward(stress=1, to="ally"),
            N_("in an action scene"),
            disciplines=COMMAND,
            price=AbilityPrice(1),
        ),
    ),
    "call-out-targets": (
        make_toggle(N_("an attack"), Effects(bonus=2), part="assisting", during=_ANY_ATTACK),
    ),
    "call-to-action": (CombatRule("ally-minor", 1, N_("by Preparing")),),
    "cold-reading": (
        make_toggle(
            N_("social conflict"), Effects(bonus=1, ignores_resistance=1), for_questions=True
        ),
    ),
    "coordinated-efforts": (Ability(IMPACT, "assisting", extended=True),),
    "decisive-leadership": (CombatRule("shared-initiative", per="round"),),
    "follow-my-lead": (
        make_trigger(
            "pass",
            AbilityReward(),
            N_("in danger, to assist an ally's next task"),
            price=DETERMINATION,
        ),
        make_toggle(
            N_("the next task of the ally who follows"),
            Effects(set_help=1),
            part="assisting",
            after_use=True,
        ),
    ),
    "plan-of-action": (
        make_toggle(N_("helped by a trait for their plan"), Effects(bonus=2), part="ally"),
    ),
    "precautions": (CombatRule("prevent-harm", per="scene"),),
    "teacher": (
        make_toggle(N_("one task helped by a trait for their advice"), REROLL, part="ally"),
    ),
    "advanced-team-dynamics": (),
    "multi-discipline": (),
    # Conn
    "attack-run": (
        CombatRule("no-penalty", 1, N_("to defence from Attack Pattern"), when=("attack-pattern",)),
    ),
    "covering-advance": (
        CombatRule(
            "protect-ally",
            0,
            N_("after a manoeuvre, up to the ship's Scale"),
            AbilityPrice(2),
            by_hand=True,
        ),
    ),
    "efficient-evasion": (
        make_trigger("any", AbilityReward(momentum=1), N_("Evasive Action twice running")),
    ),
    "glancing-impact": (
        CombatRule("resistance", 2, N_("after Evasive Action"), when=("evasive-action",)),
    ),
    "hands-on-pilot": (
        make_toggle(
            N_("Warp, Evasive Action or Attack Pattern"),
            Effects(ship_double_focus=1),
            CONN,
            during=("warp", "evade"),
        ),
        make_toggle(
            N_("someone else flies their ship"), Effects(complication_range=1), CONN, part="ally"
        ),
    ),
    "inertia": (
        CombatRule(
            "movement", 1, N_("at impulse, if already under way"), AbilityPrice(1), by_hand=True
        ),
    ),
    "multi-tasking": (make_substitution(N_("Override from the helm or navigation"), (), "conn"),),
    "pathfinder": (
        make_toggle(N_("plotting a course through the unknown"), _RISKIER, steps=3, floor=1),
    ),
    "precise-evasion": (
        CombatRule(
            "no-penalty", 1, N_("for attacking during Evasive Action"), when=("evasive-action",)
        ),
    ),
    "precision-maneuvering": (make_toggle(N_("a delicate manoeuvre"), REROLL),),
    "push-the-limits": (
        make_waiver(
            N_("made harder by conditions or engine damage"), CONN, price=AbilityPrice(threat=1)
        ),
    ),
    "spacewalk": (make_waiver(N_("made harder by low gravity")),),
    "strafing-run": (
        make_toggle(
            N_("attacking straight after their Attack Pattern"),
            REROLL,
            part="ally",
            during=SHIP_ATTACKS,
        ),
        CombatRule("free-initiative", story=N_("after Attack Pattern"), when=("attack-pattern",)),
    ),
    "thread-the-needle": (
        CombatRule(
            "harder-to-hit",
            1,
            N_("under way, against a larger ship"),
            when=("under-way", "smaller"),
        ),
        CombatRule(
            "harder-to-hit",
            1,
            N_("more, against one of twice the Scale"),
            when=("under-way", "half-the-scale"),
        ),
    ),
    "visit-every-star": (make_toggle(N_("navigation"), BONUS),),
    "zero-g-combat": (
        make_substitution(N_("attacking in zero gravity"), SECURITY, "conn"),
        make_waiver(N_("an attack made harder by zero gravity"), SECURITY + CONN),
        CombatRule("harder-to-hit", 1, N_("in zero gravity, against the untrained"), asks=True),
    ),
    # Engineering
    "im-giving-it-all-shes-got": (
        CombatRule(
            "power", 1, N_("when none is left"), AbilityPrice(threat=2), "scene", when=("no-power",)
        ),
    ),
    "in-the-nick-of-time": (Ability(IMPACT, disciplines=TECHNICAL, extended=True),),
    "maintenance-specialist": (
        Ability(NO_COMPLICATION, disciplines=ENGINEERING),
        make_toggle(
            N_("using equipment that they made"), NO_COMPLICATION, part="anyone", fallback=True
        ),
    ),
    "meticulous": (
        make_toggle(N_("a timed or extended task, taking an interval longer"), Effects(set_dice=1)),
    ),
    "miracle-worker": (
        make_trigger(
            "pass",
            AbilityReward(impact=1, repeats=10),
            disciplines=ENGINEERING,
            extended=True,
            price=AbilityPrice(1),
        ),
    ),
    "more-power": (
        CombatRule("extra-target", 1, N_("rerouting power"), AbilityPrice(2), when=("rerouted",)),
    ),
    "past-the-redline": (
        make_toggle(
            N_("using advanced technology or the ship"),
            Effects(bonus=1, complication_range=1),
            steps=3,
        ),
    ),
    "percussive-maintenance": (
        make_toggle(
            N_("it also saves an interval"),
            Effects(),
            ENGINEERING,
            attributes=("control",),
            use_attribute="daring",
            price=AbilityPrice(threat=1),
        ),
    ),
    "procedural-compliance": (make_toggle("", Effects(successes=1, fewer_dice=1), ENGINEERING),),
    "repair-team-leader": (
        CombatRule(
            "patch-breach",
            1,
            N_("more, after Damage Control"),
            AbilityPrice(2),
            when=("damage-control",),
            repeats=True,
        ),
    ),
    "right-tool-for-the-right-job": (
        make_toggle(
            N_("using a tool that they acquired, beyond its trait"),
            Effects(difficulty=-1, impact=1),
            part="anyone",
        ),
    ),
    "saboteur": (
        make_substitution(
            N_("attacking a structure or machine in person"), SECURITY, "engineering"
        ),
    ),
    "transporter-chief": (
        make_toggle(
            N_("using or working on a transporter"), MUCH_EASIER, price=AbilityPrice(threat=2)
        ),
    ),
    # Medicine
    "chief-of-staff": (Ability(Effects(second_tries=1), "assisting", leader_uses="medicine"),),
    "combat-medic": (make_toggle(N_("in combat"), NO_TRAIT, MEDICINE),),
    "cutting-edge-medicine": (
        make_toggle(
            "",
            _RISKIER,
            MEDICINE,
            least_difficulty=3,
            steps=3,
            floor=1,
            price=make_immediate_price(1, each="step"),
        ),
    ),
    "cyberneticist": (make_toggle(N_("working on a cybernetic implant"), FREE_DIE),),
    "diagnostic-expertise": (
        make_toggle(
            N_("making a diagnosis"),
            BONUS,
            MEDICINE,
            bought_with="momentum",
            bonus_for="momentum-die",
            for_questions=True,
        ),
    ),
    "dont-you-die-on-me": (
        make_trigger(
            "any", AbilityReward(), N_("one attempt to revive the dead"), price=DETERMINATION
        ),
    ),
    "fellowship-specialty": (
        make_trigger(
            "pass",
            AbilityReward(trait=True),
            disciplines=MEDICINE,
            focus=True,
            chosen=True,
            price=AbilityPrice(1),
        ),
    ),
    "field-medicine": (
        make_waiver(N_("made harder by a lack of equipment"), MEDICINE),
        make_toggle(N_("made riskier by a lack of equipment"), _NARROWER, MEDICINE, steps=3),
    ),
    "insightful-guidance": (
        make_toggle(N_("social conflict, using psychology"), EASIER, part="assisting"),
    ),
    "positive-reinforcement": (
        make_toggle(
            N_("the patient whose confidence they raised"), REROLL_POOL, part="ally", per="mission"
        ),
    ),
    "practice-makes-perfect": (
        make_toggle(
            N_("an ailment that they treated in this scene"), EASIER, MEDICINE, part="anyone"
        ),
    ),
    "psychoanalyst": (
        make_toggle(
            N_("social conflict, for a question each step"),
            Effects(complication_range=1),
            MEDICINE,
            steps=3,
        ),
    ),
    "quick-study": (
        make_waiver(N_("made harder by an unfamiliar method or species")),
        make_toggle(N_("made riskier by an unfamiliar method or species"), _NARROWER, steps=3),
    ),
    "stimulant-shot": (
        make_trigger(
            "pass",
            AbilityReward(stress_from="medicine", to="ally"),
            N_("reviving an ally, once a mission each"),
            disciplines=MEDICINE,
            price=AbilityPrice(threat=1),
        ),
    ),
    "surgery-savant": (make_toggle(N_("surgery"), IMPACT, MEDICINE, extended=True),),
    "triage": (
        make_trigger(
            "any", AbilityReward(), N_("diagnosing one more patient"), price=AbilityPrice(1)
        ),
    ),
    "bedside-manner": (),
    # Science
    "applied-research": (
        make_toggle(N_("following up a question asked in this scene"), FREE_DIE, per="scene"),
    ),
    "baffling-briefing": (make_substitution(N_("deceiving with jargon"), COMMAND, "science"),),
    "dedicated-focus": (Ability(Effects(double_focus=1), focus=True, chosen=True),),
    "did-the-reading": (
        make_toggle("", FOCUS, use_discipline="science", price=make_immediate_price(1, each="use")),
    ),
    "expedition-expert": (
        make_trigger(
            "any", AbilityReward(), N_("preparing an away mission"), price=make_immediate_price(2)
        ),
        make_toggle(
            N_("terrain or hazards on that away mission"),
            REROLL,
            part="anyone",
            after_use=True,
            per="mission",
            times_from="science",
        ),
    ),
    "intense-scrutiny": (
        Ability(Effects(ignores_resistance=1), attributes=("control", "reason"), extended=True),
    ),
    "lab-rat": (make_toggle(N_("in a laboratory"), IMPACT, extended=True),),
    "learn-from-failure": (
        make_trigger(
            "fail",
            AbilityReward(trait=True),
            disciplines=SCIENCE,
            price=AbilityPrice(threat=3, less_successes=True),
        ),
    ),
    "mental-repository": (
        make_trigger(
            "any",
            QUESTION,
            N_("about something they would remember"),
            price=make_immediate_price(1),
        ),
    ),
    "rapid-analysis": (
        make_trigger("pass", AbilityReward(time=True), disciplines=SCIENCE, price=AbilityPrice(1)),
    ),
    "rapid-hypothesis": (
        make_trigger(
            "any", AbilityReward(trait=True), N_("after asking two questions"), per="scene"
        ),
    ),
    "student-of-war": (
        make_toggle(
            N_("an attack, or Guard"), REROLL, part="assisting", during=(*_ANY_ATTACK, "guard")
        ),
    ),
    "testing-a-theory": (
        make_toggle(N_("after a pass in the same field this mission"), FREE_DIE, TECHNICAL),
        make_toggle(N_("working from their own hypothesis"), REROLL, TECHNICAL),
    ),
    "theory-into-practice": (
        make_toggle(N_("with Testing a Theory or a hypothesis"), Effects(bonus=2), TECHNICAL),
    ),
    "walking-encyclopedia": (
        make_toggle(
            N_("a field they have read about"),
            Effects(focus=1, complication_range=1),
            price=make_immediate_price(2),
            per="mission",
        ),
        make_toggle(N_("that field again"), Effects(focus=1, complication_range=1), after_use=True),
    ),
    # Security
    "ambush-tactics": (CombatRule("damage", 2, N_("against the unaware or exposed"), asks=True),),
    "applied-force": (
        make_toggle(
            N_("a melee attack"),
            Effects(),
            SECURITY,
            attributes=("daring",),
            use_attribute="fitness",
        ),
        CombatRule("damage", 1, N_("unarmed"), when=("unarmed",)),
    ),
    "crisis-management": (CombatRule("cheaper-action", 1, N_("Direct"), when=("direct",)),),
    "defensive-training": (
        CombatRule("harder-to-hit", 1, N_("by melee or ranged attacks, as chosen"), asks=True),
    ),
    "fire-at-will": (
        CombatRule(
            "cheaper-action", 1, N_("a Swift Action between two attacks"), when=("after-an-attack",)
        ),
    ),
    "get-down": (
        CombatRule("protection", 1, N_("in Cover"), when=("cover",)),
        CombatRule("protection-nearby", 1, N_("in Cover"), when=("cover",), asks=True),
    ),
    "interrogation": (make_trigger("pass", QUESTION, N_("forcing someone to talk")),),
    "lead-investigator": (
        make_toggle(N_("evidence of a crime"), REROLL),
        make_trigger("any", QUESTION, N_("after paying for a question about a crime")),
    ),
    "martial-artist": (CombatRule("deadly", story=N_("unarmed"), when=("unarmed",)),),
    "mean-right-hook": (CombatRule("intense", story=N_("unarmed"), when=("unarmed",)),),
    "piercing-salvo": (
        CombatRule(
            "piercing", 1, N_("torpedoes"), make_immediate_price(2), when=("torpedo",), asks=True
        ),
    ),
    "precision-targeting": (
        make_toggle(
            N_("aiming at a ship's system"), REROLL, systems=("weapons",), during=("called-shot",)
        ),
    ),
    "steady-hands": (
        CombatRule("damage", 1, N_("a ranged attack after Aim"), when=("ranged", "aimed")),
    ),
}
