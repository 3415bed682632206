"""The task form at a station: its actions, the odds of each weapon, and the target."""

from collections.abc import Iterator, Mapping

from engine.combat.action_setup import with_action
from engine.combat.ship.action_setup import (
    get_ranked_actions,
    get_target_systems,
    with_default_target,
)
from engine.combat.ship.modifiers import (
    can_add_power,
    get_assisting_ship,
    get_attack_surcharges,
    get_power_cost,
    has_repeat_cost,
    needs_preparation,
)
from engine.combat.ship.odds import ShipAttackOdds, compare_weapons, compute_ship_attack_odds
from engine.combat.ship.options import get_selectable_target_ids, is_forbidden_by_ship
from engine.combat.ship.stations import ORDERS, get_main_ship_id, get_ship_id
from engine.combat.ship.status import get_current_power, get_max_shields, get_shields
from engine.combat.ship.weapons import (
    MAX_EXTRA_POWER,
    can_fire_salvo,
    get_effective_ship_weapon,
    has_two_patterns,
)
from engine.commands.ship_combat.orders import make_order_command
from engine.draft import Action, Draft, TaskFormState
from engine.probability.task_preview import TaskPreview
from engine.queries.available_actions import AvailableActions
from engine.queries.combat_actions import can_end_turn
from engine.tasks.context import TaskContext
from engine.types import DEFENCES, SHIP_ATTACKS, ScoreNames

from ...components.controls import (
    NO_ACTION,
    render_button,
    render_dialog_button,
    render_disclosure,
    render_hint,
    render_icon,
    render_radio,
    render_radio_group,
)
from ...components.markup import EMPTY_HTML, Html, Node, cache_last_call, h, join
from ...i18n import _, translate
from ...i18n.gear import format_weapon
from ...i18n.numbers import format_decimal, format_percent, join_with_dots
from ...i18n.orders import get_order_note
from ...i18n.ships import (
    EFFECT_NAMES,
    ORDER_NAMES,
    STATION_NAMES,
    format_distance,
    format_effect_detail,
    format_power_cost,
    get_system_name,
)
from ...i18n.terms import format_cost, format_score_names, get_term_name
from ..combat import SCORES_FOLD, end_turn
from ..combat.attack_editing import select_target, toggle_ability, toggle_waiver
from ..combat.form import format_defender_label, render_switch_button
from ..common import toggle_section
from ..task.chips import render_chip
from ..task.draft_actions import show_side
from ..task.scores import get_score_label
from . import open_ship, open_ship_situation, open_stations, order_editing
from .ship import end_effect

_MAX_TARGETS = 5  # Further targets can be selected in the cast.
_MAX_WEAPONS = 3
_MAX_ORDERS = 5
_MAX_ORDERS_WITH_WEAPONS = 2
_MAX_ORDERS_WHILE_IDLE = 2


def _get_order_identity(order: Action | None) -> tuple[str, str]:
    return (order.key, order.weapon.name if order.weapon else "") if order else ("", "")


def _render_order_key(order: Action, chosen: Action | None, *details: Node) -> Html:
    name = order.weapon.name if order.weapon else _(ORDER_NAMES[order.key])
    call = order_editing.select_order(order.key, order.weapon.name if order.weapon else "")
    return render_radio(
        _("Station"),
        (h("span.name", name), details),
        call,
        _get_order_identity(order) == _get_order_identity(chosen),
    )


def _limit_orders(orders: list[Action], limit: int, chosen: Action | None) -> list[Action]:
    """Return at most `limit` of `orders`. If `chosen` is not among them, it becomes the last."""
    orders = orders[:limit]
    if chosen is not None and _get_order_identity(chosen) not in map(_get_order_identity, orders):
        orders[limit - 1 :] = [chosen]
    return orders


def format_ship_odds(odds: ShipAttackOdds | None) -> tuple[str, ...]:
    """Return the hit chance, the breach chance and the expected Shields loss, or () for None."""
    if odds is None:
        return ()
    loss = f"−{format_decimal(float(odds.shields_lost))}" if round(odds.shields_lost, 1) else "0"
    return (
        _("{chance}\u00a0hit", chance=format_percent(odds.hit)),
        _("{chance}\u00a0breach", chance=format_percent(odds.breach)),
        _("{change}\u00a0Shields", change=loss),
    )


def _render_weapons(
    context: TaskContext, form_state: TaskFormState, orders: list[Action], names: Mapping[str, str]
) -> Html:
    chosen = form_state.draft.action
    odds_by_weapon = {}
    # A phone keeps its action during another seat's opposed task, which refuses any new attack.
    can_attack = context.active_side is None or form_state.draft.role == "active"
    if can_attack and not context.options.hide_odds:
        # Keep an existing attack: selecting another weapon would reset its salvo.
        attack_form = form_state
        if chosen is None or chosen.key != "fire":
            attack_form = with_action(
                context, form_state, with_default_target(context, orders[0], chosen, names)
            )
        weapons = [order.weapon for order in orders if order.weapon]
        odds_by_weapon = {
            weapon.name: odds for weapon, odds in compare_weapons(context, attack_form, weapons)
        }
    choices = []
    for order in orders:
        odds_label: Node = None
        if phrases := format_ship_odds(
            odds_by_weapon.get(order.weapon.name if order.weapon else "")
        ):
            *chances, shields_loss = phrases
            odds_label = " ", h("small", join_with_dots(*chances)), " ", h("small", shields_loss)
        choices.append(_render_order_key(order, chosen, odds_label))
    return render_radio_group(_("Weapon"), choices, style="words.ship-weapons")


def _render_orders(
    context: TaskContext, form_state: TaskFormState, ship_id: str, names: Mapping[str, str]
) -> Node:
    draft, chosen = form_state.draft, form_state.draft.action
    ranked_orders = get_ranked_actions(context, ship_id, draft.leader.member_id)
    other_button = render_dialog_button((_("Other"), render_icon("down")), open_stations(), "line")
    if chosen is None:
        choices = [
            _render_order_key(order, None) for order in ranked_orders[:_MAX_ORDERS_WHILE_IDLE]
        ]
        return h("div.arms", render_radio_group(_("Station"), choices, style="words"), other_button)
    is_firing = chosen.key == "fire"
    attacks = [order for order in ranked_orders if order.key == "fire"]
    if is_firing and not attacks:
        attacks = [
            order for order in get_ranked_actions(context, ship_id, ship_id) if order.key == "fire"
        ]
    attacks = _limit_orders(attacks, _MAX_WEAPONS, chosen if is_firing else None)
    other_orders = [order for order in ranked_orders if order.key != "fire"]
    other_orders = _limit_orders(
        other_orders,
        _MAX_ORDERS_WITH_WEAPONS if attacks else _MAX_ORDERS,
        None if is_firing else chosen,
    )
    return (
        bool(attacks) and _render_weapons(context, form_state, attacks, names),
        render_radio_group(
            _("Station"),
            [_render_order_key(order, chosen) for order in other_orders],
            other_button,
            style="words.orders",
        ),
    )


def _render_row(label: str, choices: list[Html], style: str = "") -> Html:
    caption = h("span.caps.label", label, aria_hidden="true")
    return h("div.row", caption, render_radio_group(label, choices, style=f"words.targets.{style}"))


def _render_target_label(context: TaskContext, ship_id: str, name: str) -> Node:
    label = h("span.name", name)
    if not (context.has_figures_of(ship_id) and get_max_shields(context, ship_id) > 0):
        return label
    return label, " ", h("small", _("Shields\u00a0{amount}", amount=get_shields(context, ship_id)))


def _render_targets(context: TaskContext, order: Action, names: Mapping[str, str]) -> Node:
    target_type = ORDERS[context.rules][order.key].target_type
    if target_type == "system":
        choices = [
            render_radio(
                _("System"),
                get_score_label(system) or _("Hull"),
                order_editing.set_system(system),
                system == order.system,
            )
            for system in get_target_systems(context, order)
        ]
        return _render_row(_("System"), choices)
    target_ids = get_selectable_target_ids(context, order, names)[:_MAX_TARGETS]
    choices = [
        render_radio(
            _("Target"),
            _render_target_label(context, member_id, names[member_id]),
            select_target(member_id),
            member_id == order.target,
        )
        for member_id in names
        if member_id in target_ids
    ]
    return bool(choices) and _render_row(_("Target"), choices, "foes")


def _render_switches(context: TaskContext, order: Action) -> Node:
    rule, weapon, buttons = ORDERS[context.rules][order.key], order.weapon, []
    if weapon is not None and can_fire_salvo(context, weapon):
        buttons.append(
            render_switch_button(
                _("Salvo"), order_editing.toggle_order_switch("salvo"), order.salvo
            )
        )
    if weapon is not None and can_add_power(context, order):
        add_power = order_editing.set_power((order.power + 1) % (MAX_EXTRA_POWER + 1))
        label = _("+{amount} Power", amount=order.power) if order.power else _("+ Power")
        buttons.append(render_switch_button(label, add_power, order.power > 0))
    if has_two_patterns(context, order):
        buttons.append(
            render_switch_button(_("Area"), order_editing.toggle_order_switch("area"), order.area)
        )
    if rule.uses_distance or rule.target_type == "ship":
        buttons.append(render_dialog_button(_("Situation"), open_ship_situation(), "line"))
    return bool(buttons) and h("div.improve", buttons)


def _describe_order(context: TaskContext, draft: Draft, order: Action) -> str:
    rule, power = ORDERS[context.rules][order.key], get_power_cost(context, order)
    description = get_order_note(order.key, context.rules)
    if order.key in SHIP_ATTACKS:
        weapon = get_effective_ship_weapon(context, draft.leader.member_id, order)
        description = format_weapon(weapon, context.get_member(order.ship), context.rules)
    minor = _("minor action") if rule.is_minor else ""
    cost = format_power_cost(power, context.rules)
    if power and context.rule_set.has_power and context.has_figures_of(order.ship):
        # The compact cast does not show the ship's Power, so show it here.
        total = get_current_power(context, order.ship)
        cost = _("{amount}\u00a0Power\u00a0of\u00a0{total}", amount=power, total=total)
    # A weapon's summary leaves no room for the station's name.
    station = "" if order.weapon else _(STATION_NAMES[rule.station])
    is_away = order.ship not in (draft.leader.member_id, get_main_ship_id(context))
    aboard = _("Aboard {ship}", ship=context.get_member(order.ship).name) if is_away else ""
    prepared = _("with Prepare") if not order.weapon and needs_preparation(context, order) else ""
    return join_with_dots(aboard, station, minor, description, prepared, cost)


@cache_last_call
def render_station_form(
    context: TaskContext, form_state: TaskFormState, names: Mapping[str, str], *, unfolded: bool
) -> Html:
    draft, order = form_state.draft, form_state.draft.action
    if order is None:
        return h(
            "div.ready",
            _render_orders(
                context, form_state, get_ship_id(context, draft.leader.member_id), names
            ),
        )
    scores = format_score_names(
        ScoreNames(draft.leader.attribute_name, draft.leader.discipline_name)
    )
    is_crew = draft.leader.member_id == order.ship
    scores_fold = (
        ORDERS[context.rules][order.key].is_rolled
        and bool(draft.leader.member_id)
        and render_disclosure(
            _("Difficulty") if is_crew else scores, toggle_section(SCORES_FOLD), unfolded
        )
    )
    if order.key in DEFENCES:
        return h("div.fight", h("div.head", h("h2.name", _(ORDER_NAMES[order.key])), scores_fold))
    switches, summary = (
        _render_switches(context, order),
        h("p.hint.arm", _describe_order(context, draft, order)),
    )
    return h(
        "div.fight.station",
        _render_orders(context, form_state, order.ship, names),
        _render_targets(context, order, names),
        (h("div.head", switches, scores_fold), summary)
        if switches
        else h("div.head", summary, scores_fold),
    )


def _render_order_chips(
    available: AvailableActions, preview: TaskPreview, order: Action, names: Mapping[str, str]
) -> Iterator[Html]:
    context, draft = preview.context, preview.draft
    if draft.role == "active" and context.reaction is None:
        label = format_defender_label(order, names)
        show_defence = show_side("reacting") if available.seat.is_gm else NO_ACTION
        yield render_chip(label, None, order_editing.toggle_order_switch("unaware"), show_defence)
    if order.unaware:
        yield render_chip(_("No defence"), None, order_editing.toggle_order_switch("unaware"))
    if order.zones is not None:
        yield render_chip(
            format_distance(order.zones, order.key), None, order_editing.set_zones(None)
        )
    if order.key == "fire" and order.system:
        yield render_chip(
            _("At its {system}", system=get_system_name(order.system)),
            None,
            order_editing.set_system(""),
        )
    for ability in get_attack_surcharges(context, order) if order.key in SHIP_ATTACKS else ():
        yield render_chip(
            ability.talent.name, _("{amount} Threat", amount=ability.rule.amount), None
        )
    for ability_key in order.talents:
        # An ability's key starts with its owner's id and its talent's id, separated by spaces.
        owner_id = ability_key.partition(" ")[0]
        can_remove = available.can_use_ability(ability_key, order)
        for talent in context.get_member(owner_id).talents:
            if f" {talent.id} " in ability_key:
                yield render_chip(
                    talent.name, None, toggle_ability(ability_key) if can_remove else NO_ACTION
                )


@cache_last_call
def render_ship_chips(
    available: AvailableActions, preview: TaskPreview, names: Mapping[str, str]
) -> Html:
    """Return the chips for the task's ship, without the effects that are already modifiers."""
    context, draft, chips = preview.context, preview.draft, []
    game, is_gm = available.game, available.seat.is_gm
    ship_id, system = get_assisting_ship(draft)
    for other_id, ship_state in context.ship_states.items():
        if ship_state.pending_rolls and other_id in names and is_gm:
            label = _("{ship}: damage to roll for", ship=names[other_id])
            chips.append(
                h("li.chip", render_dialog_button(label, open_ship(other_id), "body.complication"))
            )
    if is_forbidden_by_ship(preview):
        if is_gm:
            chips.append(
                h(
                    "li.chip",
                    render_button(_("Allow it anyway"), toggle_waiver("ship"), "overrule.body"),
                )
            )
        if context.get_ship_state(ship_id).find_effect("braced") and game.fight:
            brace = end_turn() if can_end_turn(available) else NO_ACTION
            chips.append(h("li.chip", render_button(_("Brace, and end the turn"), brace, "body")))
    elif "ship" in draft.waived:
        chips.append(
            render_chip(_("Allowed anyway"), None, toggle_waiver("ship") if is_gm else NO_ACTION)
        )
    if draft.role != "reacting" and has_repeat_cost(context, draft):
        label = _("{system} again", system=get_term_name(system))
        cost = _("{amount} Threat", amount=1)
        chips.append(render_chip(label, cost, toggle_waiver("same-system") if is_gm else NO_ACTION))
    if draft.action is not None and draft.action.ship:
        chips += _render_order_chips(available, preview, draft.action, names)
    modifier_ids = (
        {modifier.name for modifier in preview.computed_task.combat_effects.modifiers}
        if preview.computed_task
        else set()
    )
    for index, effect in enumerate(context.get_ship_state(ship_id).ongoing_effects):
        if effect.key not in modifier_ids:
            detail = format_effect_detail(effect, context.rules, names.get(effect.target_id, ""))
            remove = end_effect(ship_id, index, effect.key) if is_gm else NO_ACTION
            chips.append(render_chip(_(EFFECT_NAMES[effect.key]), detail, remove))
    return join(chips)


@cache_last_call
def render_breach_odds(preview: TaskPreview) -> Html:
    odds = compute_ship_attack_odds(preview)
    if odds is None:
        return EMPTY_HTML
    return h(
        "b.harm",
        _("{chance} to breach", chance=format_percent(odds.breach)),
        data_testid="breach-odds",
        data_breach=f"{float(odds.breach):.15f}",
        data_shields=f"{float(odds.shields_lost):.15f}",
    )


@cache_last_call
def render_order_bar(available: AvailableActions, draft: Draft, order: Action) -> tuple[Html, Html]:
    """Return the replacements for the odds and the Roll button, for an order with no roll."""
    option = available.get(make_order_command(available.game, draft, order))
    if option is None:
        return EMPTY_HTML, EMPTY_HTML
    refusal, cost = option.refusal, option.cost
    note = h("small.name", _(ORDER_NAMES[order.key]), cost and f", {format_cost(cost)}")
    label = h("span.words", h("b.name", _("Carry it out")), " ", note)
    submit_button = render_button(
        label,
        order_editing.carry_out_order(),
        "roll.settle.blocked" if refusal else "roll.settle",
        id="carry-out",
        data_testid="roll",
        aria_keyshortcuts="R",
    )
    status = (
        h("p.ask", translate(refusal.message)) if refusal else render_hint(_("It needs no roll."))
    )
    return h("div.odds", status), h("div.launch", submit_button)
