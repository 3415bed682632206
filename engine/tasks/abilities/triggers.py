"""Opportunities to use a talent other than by modifying a task."""

from collections.abc import Iterable
from typing import NamedTuple

from ...codec import stored_as
from ...draft import Draft
from ...talents.model import REMOTE_PARTICIPATIONS, Moment
from ..context import TaskContext
from .active import PaymentPools, evaluate_conditions, list_owned_abilities, list_participant_ids


@stored_as(spender_id="about", recipient_ids="served")
class TalentTrigger(NamedTuple):
    """An opportunity to use an ability. It lasts until the next roll or the end of the scene."""

    key: str  # The ability's key.
    spender_id: str = ""  # The id of the member whose Determination caused it.
    recipient_ids: tuple[str, ...] = ()  # The id of each recipient of its reward, once per receipt.


def list_roll_triggers(
    context: TaskContext, draft: Draft, paid: PaymentPools, present_ids: Iterable[str]
) -> tuple[TalentTrigger, ...]:
    """Return the triggers whose conditions the task meets. Its result filters them later."""
    triggers: dict[str, TalentTrigger] = {}
    for member_id in dict.fromkeys((*list_participant_ids(draft), *present_ids)):
        for owned in list_owned_abilities(context, member_id):
            ability = owned.ability
            if ability.moment not in ("pass", "fail", "complication"):
                continue
            if ability.fallback and owned._replace(ability_index=0).key in triggers:
                continue
            if evaluate_conditions(context, draft, owned, paid) is not False:
                triggers[owned.key] = TalentTrigger(owned.key)
    return tuple(triggers.values())


def list_determination_triggers(
    context: TaskContext, spender_id: str, moments: tuple[Moment, ...], present_ids: Iterable[str]
) -> list[TalentTrigger]:
    """Return the players' triggers for `spender_id` using Determination at `moments`."""
    triggers = []
    for member_id in dict.fromkeys((spender_id, *present_ids)):
        if context.get_actor(member_id).side == "player":
            for owned in list_owned_abilities(context, member_id):
                part = owned.ability.part
                is_eligible = (
                    part != "ally" if member_id == spender_id else part in REMOTE_PARTICIPATIONS
                )
                if is_eligible and owned.ability.moment in moments:
                    triggers.append(TalentTrigger(owned.key, spender_id))
    return triggers


def list_scene_triggers(
    context: TaskContext, momentum: int, present_ids: Iterable[str]
) -> tuple[TalentTrigger, ...]:
    scene_abilities = [
        owned
        for member_id in present_ids
        if context.get_actor(member_id).side == "player"
        for owned in list_owned_abilities(context, member_id)
        if owned.ability.moment == "scene"
    ]
    triggers = []
    for owned in scene_abilities:
        holders = [other for other in scene_abilities if other.ability == owned.ability]
        # An ability that counts its holders has one trigger, which they share.
        if not owned.ability.short_of_holders or (owned is holders[0] and momentum < len(holders)):
            triggers.append(TalentTrigger(owned.key))
    return tuple(triggers)
