"""Headings of missions and scenes, for the log and the recap."""

from collections.abc import Callable
from functools import lru_cache

from engine.storage.campaign import Campaign
from engine.storage.log_index import get_mission_names

from ..components.controls import ActionCall, render_action_select, render_labelled
from ..components.markup import Node
from ..i18n import _


def format_mission_heading(number: int, name: str | None = None) -> str:
    if name:
        return _("Mission {number}: {name}", number=number, name=name)
    return _("Mission {number}", number=number)


def format_scene_heading(number: int, name: str | None = None) -> str:
    if name:
        return _("Scene {number}: {name}", number=number, name=name)
    return _("Scene {number}", number=number)


@lru_cache(maxsize=1)
def _get_mission_names(campaign: Campaign, _change_count: int) -> dict[int, str]:
    """`_change_count` is only part of the cache key."""
    return get_mission_names(campaign)


def render_mission_select(
    campaign: Campaign, selected_number: int, select_mission: Callable[[int], ActionCall]
) -> Node:
    names = _get_mission_names(campaign, campaign.history.change_count)
    options = [
        (format_mission_heading(number, name), select_mission(number), number == selected_number)
        for number, name in names.items()
    ]
    return len(options) > 1 and render_labelled(_("Show"), render_action_select(options), "grow")
