"""Stores UI state across a reload: the task form, unsaved forms and the first paint."""

from contextlib import suppress
from typing import NamedTuple

from engine import Refusal
from engine.codec import decode, encode, stored_as
from engine.draft import TaskFormState
from engine.storage.buffered_store import PREFIX, Storage
from engine.storage.campaign import Campaign
from engine.storage.envelope import parse_envelope, serialize_envelope
from engine.storage.repository import CampaignRepository

from ..components.forms import Form

_CURRENT_CAMPAIGN_KEY = f"{PREFIX}current"


@stored_as(task_form="setup")
class SavedTaskForm(NamedTuple):
    task_form: TaskFormState = TaskFormState()
    link: str = ""  # `Link.task` of the link that the form was filled from


class SavedForms(NamedTuple):
    forms: tuple[Form, ...] = ()


class UiStateStore:
    """UI state by campaign. For a campaign that is not stored yet, it goes in the tab's storage."""

    def __init__(self, repository: CampaignRepository, tab: Storage) -> None:
        self._repository, self._tab = repository, tab

    def _write_to_tab(self, key: str, text: str) -> None:
        with suppress(OSError):
            self._tab.set(key, text)

    def put_text(self, campaign: Campaign, name: str, text: str) -> None:
        if campaign.journal.is_stored:
            self._repository.store_optional_value(campaign, name, text)
            self._tab.remove(campaign.journal.prefix + name)
        else:
            self._write_to_tab(campaign.journal.prefix + name, text)

    def put(self, campaign: Campaign, name: str, record: SavedTaskForm | SavedForms) -> None:
        self.put_text(campaign, name, serialize_envelope(encode(record)))

    def get[Record](self, campaign: Campaign, name: str, record_type: type[Record]) -> Record:
        """Return the record stored as `name`, or a default one if it is missing or invalid."""
        text = campaign.journal.get_value(name) or self._tab.get(campaign.journal.prefix + name)
        with suppress(Refusal):
            return decode(record_type, parse_envelope(text or ""))
        return record_type()

    @property
    def tab_campaign(self) -> Campaign:
        """The campaign that this tab had before a reload, whichever other tabs have opened."""
        key, stored_keys = self._tab.get(_CURRENT_CAMPAIGN_KEY), self._repository.keys()
        if key is None or key not in stored_keys:
            return self._repository.current
        return self._repository.open(key)

    def set_tab_campaign(self, campaign: Campaign) -> None:
        self._write_to_tab(_CURRENT_CAMPAIGN_KEY, campaign.key)
