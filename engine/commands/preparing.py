"""Adding, replacing and removing prepared missions."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ..crew.roster import Member
from ..events import Subject, SubjectChanged
from ..missions.binding import bind_changed_entries, bind_mission, bind_new_names, inherit_bindings
from ..missions.model import Mission
from ..missions.name_lookup import NameIndex
from ..transaction import Transaction
from .crew import add_to_roster
from .roster_updates import store_mission
from .scene_updates import omit_key


class PutMission(NamedTuple):
    """Add a mission or replace the one with the id `key`, and put `members` on the roster."""

    key: str
    mission: Mission
    members: Mapping[str, Member] = {}
    kind: Literal["put-mission"] = "put-mission"

    def run(self, transaction: Transaction) -> None:
        game = transaction.game
        change_kind: Literal["add", "edit"] = "edit" if self.key in game.missions else "add"
        transaction.emit_event(SubjectChanged(Subject("mission", self.mission.name), change_kind))
        self.mission.check()
        previous = game.missions.get(self.key)
        if previous is not None:
            previous = bind_new_names(previous, NameIndex(game.roster))
        if self.members:
            add_to_roster(transaction, self.members)
        roster, mission = transaction.game.roster, self.mission
        if previous is not None:
            mission = inherit_bindings(mission, previous, roster)
        new_members = {
            member_id: member
            for member_id, member in self.members.items()
            if member_id not in game.roster
        }
        mission = bind_changed_entries(
            mission, NameIndex(roster), NameIndex(new_members), new_members
        )
        store_mission(transaction, self.key, bind_mission(mission, roster))


class RemoveMission(NamedTuple):
    key: str
    kind: Literal["remove-mission"] = "remove-mission"

    def run(self, transaction: Transaction) -> None:
        missions = transaction.game.missions
        transaction.update_game(missions=omit_key(missions, self.key))
        transaction.emit_event(
            SubjectChanged(Subject("mission", missions[self.key].name), "remove")
        )
