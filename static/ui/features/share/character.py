"""The dialog that shares a character or a ship."""

from engine.crew.cast import sort_member_ids
from engine.crew.roster import Member
from engine.table.sharing import build_shared_sheet

from ...app.actions import action
from ...app.links import Link
from ...app.packing import pack_record
from ...app.session import Session
from ...components.controls import render_action_select, render_checkbox, render_labelled
from ...components.markup import Node, cache_last_call
from ...i18n import N_, _
from .dialog import ShareDialog, SharedLink, add_campaign_keys


@cache_last_call
def _build_character_link(member: Member) -> Link:
    return Link((("character", pack_record("character", build_shared_sheet(member))),))


@action("share.character.choose_character")
def choose_character(session: Session, member_id: str) -> None:
    session.get_dialog(ShareCharacterDialog).member_id = member_id


@action("share.character.name_campaign")
def include_campaign(session: Session, is_enabled: bool) -> None:
    session.get_dialog(ShareCharacterDialog).includes_campaign = is_enabled


class ShareCharacterDialog(ShareDialog):
    title = N_("Share a character")

    def __init__(self, member_id: str) -> None:
        self.member_id, self.includes_campaign = member_id, False

    def build_link(self, session: Session) -> SharedLink:
        roster = session.game.roster
        self.member_id = self.member_id or next(iter(sort_member_ids(roster, roster)), "")
        member = session.game.get_member(self.member_id)
        link = add_campaign_keys(session, _build_character_link(member))
        # A link that names no campaign imports into the recipient's current one.
        return SharedLink(
            link if self.includes_campaign else link.select_keys("rules", "character"), member.name
        )

    def render_controls(self, session: Session) -> Node:
        roster = session.game.roster
        options = [
            (roster[member_id].name, choose_character(member_id), member_id == self.member_id)
            for member_id in sort_member_ids(roster, roster)
        ]
        is_enabled = self.includes_campaign
        return (
            render_labelled(_("Who"), render_action_select(options), "grow"),
            render_checkbox(
                _("Into the campaign that my task links open"),
                is_enabled,
                data_do=include_campaign(not is_enabled),
            ),
        )

    def get_description(self, session: Session) -> str:
        return _(
            "Whoever opens it sees the sheet first, and may then add it. "
            "It leaves out the notes and any hidden trait."
        )
