"""Backs up every campaign, and restores from a backup."""

from collections.abc import Callable

from engine.steps import Steps
from engine.storage.backup import CampaignBackup, copy_campaign, write_backup
from engine.storage.backup_reader import read_backup
from engine.storage.campaign import Campaign
from engine.storage.restore import get_restored_names, restore_campaigns

from ...app.actions import Files, action, file_action
from ...app.jobs import run_in_slices
from ...app.session import Dialog, Session
from ...components.controls import (
    render_bar,
    render_button,
    render_file_button,
    render_hint,
    render_item_text,
    render_section,
)
from ...components.forms import render_textarea_field
from ...components.markup import Html, h, join
from ...i18n import N_, _, ngettext
from ...i18n.numbers import format_time, join_with_dots
from ...i18n.terms import RULES_NAMES
from ..common import DismissedNotices, close_dialog
from ..exports import Export, export_file, render_export_status
from . import switch_campaign

_FORM_KEY = "backup"
READING_STATUS = N_("Reading the backup…")


def build_backup(campaigns: list[Campaign]) -> Steps[str]:
    copies = []
    for campaign in campaigns:
        copies.append((yield from copy_campaign(campaign)))
    return (yield from write_backup(copies))


def export_backup(session: Session, on_done: Callable[[Export], None]) -> None:
    """Offer a backup of every campaign as a file, and pass the export to `on_done`."""
    repository = session.repository
    campaigns = repository.list_campaigns() + repository.list_campaigns(deleted=True)
    if session.campaign not in campaigns:
        campaigns.append(session.campaign)
    # The current campaign comes first, because a restore opens the first.
    campaigns.sort(key=lambda campaign: campaign is not session.campaign)

    change_counts = {campaign: campaign.history.change_count for campaign in campaigns}

    def record_backup() -> None:
        for campaign, change_count in change_counts.items():
            repository.record_backup(campaign, change_count)
        session.get_state(DismissedNotices).add("idle")

    def offer_file(text: str) -> None:
        name = f"backup-{format_time(session.platform.now(), '%Y-%m-%d')}.json"
        on_done(export_file(session, name, text, record_backup))

    run_in_slices(session, build_backup(campaigns), offer_file, _("Making the backup…"))


@action("campaigns.backup.download")
def download_backup(session: Session) -> None:
    dialog = session.get_dialog(BackupDialog)
    export_backup(session, lambda export: setattr(dialog, "export", export))


def read_backup_files(files: Files) -> Steps[list[CampaignBackup]]:
    copies = []
    for _name, data in files:
        copies += yield from read_backup(data)
    return copies


@file_action("campaigns.backup.preview")
def preview_backup(session: Session, files: Files) -> None:
    run_in_slices(
        session,
        read_backup_files(files),
        lambda copies: session.open_dialog(RestoreDialog(copies)),
        _(READING_STATUS),
    )


@action("campaigns.backup.preview_pasted")
def preview_pasted_backup(session: Session) -> None:
    preview_backup.run(
        session, [(_("Pasted text"), session.forms[_FORM_KEY].get_text("text").encode())]
    )


@action("campaigns.backup.confirm_restore")
def confirm_restore(session: Session) -> None:
    def open_first_campaign(campaigns: list[Campaign]) -> None:
        session.forms.finish(_FORM_KEY)
        session.close_all_dialogs()
        switch_campaign(session, min(campaigns, key=lambda campaign: campaign.is_deleted))
        session.announcement = _("Restored.")

    steps = restore_campaigns(session.repository, session.get_dialog(RestoreDialog).copies)
    run_in_slices(session, steps, open_first_campaign, _("Restoring…"))


def read_and_restore(session: Session, files: Files) -> None:
    """Preview `files`, and restore them at once if no stored campaign has been played."""

    def show_copies(copies: list[CampaignBackup]) -> None:
        session.open_dialog(RestoreDialog(copies))
        games = (campaign.game for campaign in session.repository.list_campaigns())
        if not any(game.roster or not game.is_unstarted for game in games):
            confirm_restore.run(session)

    run_in_slices(session, read_backup_files(files), show_copies, _(READING_STATUS))


def restore_erased_campaign(session: Session) -> None:
    """Store this tab's campaign again after another tab has erased it."""
    erased_campaign = session.campaign

    def store_copy() -> Steps[list[Campaign]]:
        copy = yield from copy_campaign(erased_campaign)
        return (yield from restore_campaigns(session.repository, [copy._replace(deleted=False)]))

    def open_copy(campaigns: list[Campaign]) -> None:
        switch_campaign(session, campaigns[0])
        session.campaign.task_form = erased_campaign.requested_form

    run_in_slices(session, store_copy(), open_copy, _("Restoring…"))


def _render_backup_entry(copy: CampaignBackup, restored_name: str) -> Html:
    game = copy.game
    facts = join_with_dots(
        _("deleted") if copy.deleted else "",
        _(RULES_NAMES[game.rules]),
        _("Momentum {value}", value=game.momentum),
        _("Threat {value}", value=game.threat) if game.rule_set.has_threat else "",
        ngettext("{count} roster entry", "{count} roster entries", len(game.roster)),
        ngettext("{count} log entry", "{count} log entries", copy.log_length),
    )
    rename_warning = restored_name != copy.name and h(
        "span.ask", _("Yours stays as it is. This will be “{name}”.", name=restored_name)
    )
    return h("li", render_item_text(copy.name, facts, rename_warning))


class RestoreDialog(Dialog):
    title = N_("Restore")
    file_call = preview_backup.call

    def __init__(self, copies: list[CampaignBackup]) -> None:
        self.copies = copies

    def render(self, session: Session) -> Html:
        names = get_restored_names(session.repository, self.copies)
        label = ngettext("Restore {count} campaign", "Restore {count} campaigns", len(self.copies))
        return join(
            h("ul.entries", map(_render_backup_entry, self.copies, names, strict=True)),
            render_bar(
                render_button(label, confirm_restore(), "primary"),
                render_button(_("Cancel"), close_dialog(), "line"),
            ),
        )


class BackupDialog(Dialog):
    title = N_("Back up or restore")
    file_call = preview_backup.call
    export: Export | None = None

    def render(self, session: Session) -> Html:
        return join(
            render_section(
                _("Back up"),
                render_bar(render_button(_("Download a backup"), download_backup(), "primary")),
                render_export_status(session, self.export)
                or render_hint(_("One file with all of every campaign, deleted ones too.")),
            ),
            render_section(
                _("Restore"),
                render_bar(render_file_button(_("Choose a backup"), preview_backup.call, "line")),
                render_textarea_field(_("Or paste its text"), session.forms[_FORM_KEY], "text"),
                render_bar(render_button(_("Read it"), preview_pasted_backup(), "line")),
                render_hint(
                    _("You see what is in it first. Restoring adds campaigns and replaces none.")
                ),
            ),
        )


class BackupSavedDialog(Dialog):
    title = N_("Backup")
    is_picker = True

    def __init__(self, export: Export) -> None:
        self.export = export

    def render(self, session: Session) -> Html:
        return join(
            h(
                "p",
                _("Keep this file. If the page starts empty, choose it under Restore a backup."),
            ),
            render_export_status(session, self.export),
        )
