"""The recap's paragraphs about personal and starship combat."""

from typing import assert_never

from engine.events import (
    Aided,
    Breached,
    CharacterHit,
    ConditionChanged,
    OrderCarriedOut,
    ShipHitSettled,
)
from engine.reports.recap_items import (
    ArrivalMoment,
    FightItem,
    FightMoment,
    FightOnMoment,
    MissMoment,
    ReturnMoment,
)
from engine.rules.editions import RULE_SETS
from engine.types import ActionKey, RulesId, SystemName

from ...i18n import N_, _, ngettext
from ...i18n.terms import get_term_name
from .prose import NameFormatter, Paragraph, end_sentence

# By the state that the hit left the target in, and whether the attack was lethal.
_DECISIVE_HITS = {
    ("defeated", False): N_("{attacker} hit {target} ({weapon}), who went down"),
    ("defeated", True): N_("{attacker} hit {target} ({weapon}), who went down"),
    ("dying", False): N_("{attacker} hit {target} ({weapon}), who was left dying"),
    ("dying", True): N_("{attacker} hit {target} ({weapon}), who fell, dying"),
    ("dead", False): N_("{attacker} hit {target} ({weapon}), who died"),
    ("dead", True): N_("{attacker} hit {target} ({weapon}), who was killed"),
}
# Each pair is the message without a helper and the message with one.
_AID_RESULTS: dict[ActionKey, tuple[str, str]] = {
    "guard": (N_("{patient} was put on guard"), N_("{patient} was put on guard by {helper}")),
    "recover": (N_("{patient} recovered"), N_("{patient} recovered by {helper}")),
    "first-aid": (N_("{patient} was brought round"), N_("{patient} was brought round by {helper}")),
    "treat": (
        N_("{patient}'s Injury was treated"),
        N_("{patient}'s Injury was treated by {helper}"),
    ),
    "heal": (N_("{patient} was healed"), N_("{patient} was healed by {helper}")),
}
_STABILIZED = (N_("{patient} was made stable"), N_("{patient} was made stable by {helper}"))
_OTHER_AID = (N_("{patient} was helped"), N_("{patient} was helped by {helper}"))
_ORDER_RESULTS: dict[ActionKey, str] = {
    "damage-report": N_("{name} called for a damage report"),
    "evasive-action": N_("{name} took evasive action"),
    "attack-pattern": N_("{name} flew an attack pattern"),
    "plot-course": N_("{name} plotted a course"),
    "impulse": N_("{name} went to impulse"),
    "warp": N_("{name} went to warp"),
    "break-free": N_("{name} broke free of the tractor beam"),
    "targeting-solution": N_("{name} worked out a targeting solution"),
    "calibrate-weapons": N_("{name} calibrated the weapons"),
    "modulate-shields": N_("{name} modulated the shields"),
    "defensive-fire": N_("{name} laid down defensive fire"),
    "tractor-beam": N_("{name} locked a tractor beam on"),
    "switch-shields": N_("{name} switched the shields"),
    "cloak": N_("{name} engaged the cloak"),
    "scan-for-weakness": N_("{name} found a weakness"),
    "reveal": N_("{name} found the hidden ship"),
    "calibrate-sensors": N_("{name} calibrated the sensors"),
    "regenerate-shields": N_("{name} built the shields back up"),
    "damage-control": N_("{name} patched up {system}"),
    "power-management": N_("{name} found more power"),
    "regain-power": N_("{name} brought the reserves back"),
    "reroute-power": N_("{name} rerouted power to {system}"),
    "restore": N_("{name} brought {system} back on line"),
}
_SYSTEM_PHRASES: dict[SystemName, str] = {
    "": N_("the hull"),
    "communications": N_("the communications"),
    "computers": N_("the computers"),
    "engines": N_("the engines"),
    "sensors": N_("the sensors"),
    "structure": N_("the structure"),
    "weapons": N_("the weapons"),
}


def _format_character_hit(names: NameFormatter, hit: CharacterHit) -> str:
    if hit.leaves:
        template = _DECISIVE_HITS[hit.leaves, hit.lethal]
    elif hit.avoided:
        template = N_("{attacker} hit {target} ({weapon}), who stayed in the fight")
    elif hit.disarmed:
        template = N_("{attacker} hit {target} ({weapon}), who was disarmed")
    else:
        template = N_("{attacker} hit {target} ({weapon})")
    attacker = names.mention_subject(hit.actor)
    return _(template, attacker=attacker, target=names.mention(hit.target), weapon=hit.weapon)


def _format_ship_hit(names: NameFormatter, hit: ShipHitSettled) -> str:
    """A hit with no weapon is Persistent damage."""
    attacker, target = names.mention_subject(hit.actor), names.mention(hit.target)
    if hit.shields == 0 and hit.through:
        by_weapon = N_("{attacker} hit {target} ({weapon}), leaving it with no shields")
        persistent = N_("Lingering damage ate into {target}, leaving it with no shields")
    elif hit.shaken:
        by_weapon = N_("{attacker} hit {target} ({weapon}), and shook it")
        persistent = N_("Lingering damage ate into {target}, and shook it")
    else:
        by_weapon = N_("{attacker} hit {target} ({weapon})")
        persistent = N_("Lingering damage ate into {target}")
    template = by_weapon if hit.weapon else persistent
    return _(template, attacker=attacker, target=target, weapon=hit.weapon)


def _format_ship_breach(ship: str, event: Breached) -> str:
    count = event.breaches
    if event.fate == "crippled":
        return ngettext(
            "{ship} took a breach, and was out of the fight",
            "{ship} took {count} breaches, and was out of the fight",
            count,
            ship=ship,
        )
    if event.fate == "destroyed":
        return ngettext(
            "{ship} took a breach, and was destroyed",
            "{ship} took {count} breaches, and was destroyed",
            count,
            ship=ship,
        )
    return ngettext("{ship} took a breach", "{ship} took {count} breaches", count, ship=ship)


def _format_system_breach(ship: str, event: Breached) -> str:
    count, values = event.breaches, {"ship": ship, "system": get_term_name(event.system)}
    if event.fate == "crippled":
        return ngettext(
            "{ship} took a breach to its {system}, and was out of the fight",
            "{ship} took {count} breaches to its {system}, and was out of the fight",
            count,
            **values,
        )
    if event.fate == "destroyed":
        return ngettext(
            "{ship} took a breach to its {system}, and was destroyed",
            "{ship} took {count} breaches to its {system}, and was destroyed",
            count,
            **values,
        )
    return ngettext(
        "{ship} took a breach to its {system}",
        "{ship} took {count} breaches to its {system}",
        count,
        **values,
    )


def _format_aid(names: NameFormatter, event: Aided, rules: RulesId) -> str:
    without_helper, with_helper = _AID_RESULTS.get(event.action, _OTHER_AID)
    if event.action == "first-aid" and RULE_SETS[rules].personal.injuries_incapacitate:
        without_helper, with_helper = _STABILIZED
    patient = names.mention_subject(event.patient)
    if event.helper.name in ("", event.patient.name):
        return _(without_helper, patient=patient)
    return _(with_helper, patient=patient, helper=names.mention(event.helper))


def _format_moment(names: NameFormatter, moment: FightMoment, rules: RulesId) -> str:
    match moment:
        case CharacterHit():
            return _format_character_hit(names, moment)
        case ShipHitSettled():
            return _format_ship_hit(names, moment)
        case Aided():
            return _format_aid(names, moment, rules)
        case ArrivalMoment():
            return _("Another ship arrived") if moment.is_ship else _("Reinforcements arrived")
    name = names.mention_subject(moment.actor)
    match moment:
        case Breached(system=""):
            return _format_ship_breach(name, moment)
        case Breached():
            return _format_system_breach(name, moment)
        case OrderCarriedOut():
            template = _ORDER_RESULTS.get(moment.action, N_("{name} gave an order"))
            return _(template, name=name, system=_(_SYSTEM_PHRASES[moment.system]))
        case MissMoment(target=target) if target and target.name:
            return _("{name} missed {target}", name=name, target=names.mention(target))
        case MissMoment():
            return _("{name} missed", name=name)
        case FightOnMoment():
            return _("{name} fought on despite an Injury", name=name)
        case ReturnMoment():
            return _("{name} returned to the fight", name=name)
        case ConditionChanged(condition="dying"):
            return _("{name} was injured and left dying", name=name)
        case ConditionChanged(condition="dead"):
            return _("{name} died", name=name)
        case ConditionChanged():
            return _("{name} was injured", name=name)
        case _:
            assert_never(moment)


def describe_fight(names: NameFormatter, fight: FightItem) -> Paragraph:
    lead = _("Round {number}.", number=fight.round) if fight.round else ""
    sentences = (_format_moment(names, moment, fight.rules) for moment in fight.moments)
    return Paragraph(lead, " ".join(map(end_sentence, sentences)))
