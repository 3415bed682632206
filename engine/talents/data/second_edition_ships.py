"""The second edition's starship talents, service records and spaceframe rules."""

from ...message import N_
from ..effects import Effects
from ..model import Ability, AbilityPrice, AbilityReward, Boost, CombatRule, TalentEntry
from .builders import (
    BONUS,
    COMMAND,
    EASIER,
    ENGINEERING,
    IMPACT,
    MUCH_EASIER,
    NO_TRAIT,
    REGENERATING,
    REROLL,
    SCIENCE,
    make_immediate_price,
    make_toggle,
    make_trigger,
)

_IGNORE_EACH = AbilityReward(complications=1, repeats=10)
_WEAPONS = ("weapons",)

ENTRIES: dict[str, TalentEntry] = {
    "adaptable-energy-weapons": (
        make_toggle(
            N_("firing the other energy type"), Effects(complication_range=1), systems=_WEAPONS
        ),
    ),
    "adaptive-shield-modulator": (
        CombatRule("resistance", 1, N_("more, from Modulate Shields"), when=("modulate-shields",)),
    ),
    "advanced-research-facilities": (
        make_trigger(
            "pass",
            AbilityReward(questions=2),
            N_("research"),
            disciplines=SCIENCE,
            systems=("computers",),
        ),
    ),
    "advanced-sensor-suites": (
        Ability(
            Effects(ship_dice=1),
            systems=("sensors",),
            story=N_("while Sensors have no breach"),
            unless="breached",
        ),
        # At a station, rerouted power sets the die already.
        make_toggle(
            N_("Reserve Power is on Sensors"),
            Effects(set_ship=1),
            systems=("sensors",),
            unless="in-battle",
        ),
    ),
    "advanced-transporters": (
        make_toggle(N_("transporting with Reserve Power on Sensors"), NO_TRAIT, part="anyone"),
    ),
    "annular-confinement-jacketing": (
        make_toggle(N_("firing energy weapons at warp"), Effects(difficulty=1), systems=_WEAPONS),
    ),
    "automated-defenses": (
        CombatRule(
            "extra-action",
            1,
            N_("a close attack, if the ship made none"),
            per="round",
            when=("ships",),
        ),
    ),
    "backup-eps-conduits": (CombatRule("keep-power", 1, N_("when shaken"), when=("shaken",)),),
    "cloaking-device": (CombatRule("cloak", when=("ships",)),),
    "dedicated-subspace-transceiver-array": (
        make_toggle(
            N_("sending, receiving or intercepting"),
            Effects(second_try=1),
            systems=("communications",),
        ),
    ),
    "deluxe-galley": (
        make_trigger(
            "any", AbilityReward(trait=True), N_("dining an important guest"), per="mission"
        ),
        make_toggle(
            N_("helped by that dinner"),
            BONUS,
            part="anyone",
            attributes=("presence",),
            after_use=True,
        ),
        make_toggle(
            N_("helped by that dinner"),
            BONUS,
            COMMAND,
            part="anyone",
            attributes=("control", "daring", "fitness", "insight", "reason"),
            after_use=True,
        ),
    ),
    "electronic-warfare-systems": (
        CombatRule("extra-target", 1, N_("intercepting or jamming"), AbilityPrice(1), by_hand=True),
    ),
    "expanded-emergency-medical-facilities": (
        make_toggle(N_("treating many patients aboard"), IMPACT, part="anyone", extended=True),
    ),
    "expansive-department": (
        make_trigger("complication", _IGNORE_EACH, chosen=True, price=make_immediate_price(1)),
    ),
    "extensive-automation": (
        CombatRule(
            "extra-action",
            1,
            N_("by the ship itself"),
            AbilityPrice(threat=1),
            "round",
            when=("ships",),
        ),
    ),
    "extensive-medical-laboratories": (
        make_toggle(
            N_("studying an unknown illness in sickbay"), IMPACT, part="anyone", extended=True
        ),
    ),
    "fast-targeting-systems": (
        make_toggle(
            N_("after Targeting Solution, picking the system too"),
            REROLL,
            systems=_WEAPONS,
            during=("called-shot",),
        ),
    ),
    "high-intensity-energy-weapons": (
        CombatRule(
            "damage", 2, N_("energy weapons with Reserve Power"), when=("energy", "weapons-boosted")
        ),
    ),
    "high-power-tractor-beam": (CombatRule("tractor", 2, when=("tractor-beam",)),),
    "improved-damage-control": (
        make_toggle(N_("Damage Control"), REROLL, part="anyone", during=("damage-control",)),
        make_toggle(N_("repairing the ship"), IMPACT, part="anyone", extended=True),
    ),
    "improved-power-systems": (
        make_toggle(
            N_("Regain Power"),
            EASIER,
            ENGINEERING,
            part="anyone",
            floor=1,
            during=("regain-power",),
        ),
        make_trigger(
            "complication",
            AbilityReward(complications=10),
            N_("Regain Power"),
            disciplines=ENGINEERING,
            part="anyone",
            price=make_immediate_price(1),
        ),
    ),
    "improved-reaction-control-system": (
        CombatRule("cheaper-action", 1, N_("crossing difficult terrain"), by_hand=True),
    ),
    "improved-shield-recharge": (
        CombatRule("shields", 1, N_("beyond Engineering, when regenerating"), when=REGENERATING),
        CombatRule("shields", 3, N_("more, when regenerating"), AbilityPrice(1), when=REGENERATING),
    ),
    "improved-warp-drive": (CombatRule("keep-power", 1, N_("when going to warp"), when=("warp",)),),
    "point-defense-system": (
        CombatRule(
            "harder-to-hit",
            1,
            N_("by torpedoes, below warp and with Weapons whole"),
            when=("torpedo", "weapons-whole", "below-warp"),
        ),
    ),
    "rapid-fire-torpedo-launcher": (
        make_toggle(N_("a torpedo salvo"), REROLL, systems=_WEAPONS, during=("salvo",)),
        CombatRule("damage", 1, N_("a torpedo salvo"), when=("salvo",)),
    ),
    "reduced-sensor-silhouette": (
        make_toggle(N_("scanning for that ship"), Effects(difficulty=1), part="opponent"),
    ),
    "rugged-design": (
        make_toggle(
            N_("patching or repairing a breach"), REROLL, part="anyone", during=("damage-control",)
        ),
        CombatRule(
            "patch-breach",
            1,
            N_("more, after patching one; 1 dearer for each further breach in its system"),
            AbilityPrice(2),
            when=("damage-control",),
            by_potency=True,
        ),
    ),
    "secondary-reactors": (
        CombatRule(
            "power",
            1,
            N_("after rerouting it"),
            make_immediate_price(2),
            "scene",
            when=("rerouted",),
        ),
    ),
    "siphoning-shields": (
        CombatRule(
            "shields",
            0,
            N_("its Security, after an energy hit"),
            AbilityPrice(threat=2),
            when=("beam-hit",),
        ),
    ),
    "sophisticated-astrometrics-facilities": (
        make_toggle(N_("plotting a course or mapping space"), REROLL, part="anyone"),
    ),
    "variable-geometry-warp-field": (
        make_toggle(N_("going to warp"), NO_TRAIT, part="anyone", during=("warp",)),
    ),
    "wormhole-relay-system": (
        make_toggle(N_("sending data through a wormhole"), MUCH_EASIER, SCIENCE, part="anyone"),
    ),
    "advanced-emergency-crew-holograms": (),
    "automatic-return": (),
    "captains-yacht": (),
    "dedicated-personnel": (),
    "dual-environment": (),
    "expanded-munitions": (),
    "improved-probe-bay": (),
    "modular-laboratories": (),
    "transport-inhibitors": (),
    # Service records
    "dependable-workhorse": (
        make_trigger(
            "complication", AbilityReward(complications=10, ships_only=True), price=AbilityPrice(1)
        ),
    ),
    "hope-ship": (
        CombatRule("dearer-for-gm", 1, N_("to attack it"), per="scene", when=("ships",)),
        CombatRule("dearer-attack", 1, per="scene", when=("ships",)),
    ),
    "prototype": (Ability(Effects(ship_range=2), story=N_("until a refit cures it")),),
    "survivor-of": (CombatRule("dearer-first-turn", 1),),
    "aging-relic": (),
    "legendary": (),
    # Spaceframes
    "polarized-hull-plating": (Boost("shields", minus=("security", "scale")),),
    "abundant-personnel": (),
    "compact-vessel": (),
    "grappler-cable": (),
    "landing-gear": (),
    "saucer-separation-and-reconnect": (),
}
