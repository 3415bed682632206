"""The backup functions, run to completion instead of in steps."""

from engine.steps import run_to_completion
from engine.storage import backup, backup_reader
from engine.storage import restore as restoring


def copy_campaign(campaign):
    return run_to_completion(backup.copy_campaign(campaign))


def copy_unpaged(campaign):
    """Return a copy whose `log` has every entry, so that equal campaigns give equal copies."""
    copy = copy_campaign(campaign)
    return copy._replace(log=tuple(copy.read_log())[::-1], pages=(), undone_ids=())


def covers_campaign(copy, campaign):
    return run_to_completion(backup.covers_campaign(copy, campaign))


def write_backup(copies):
    return run_to_completion(backup.write_backup(copies))


def read_backup(data):
    return run_to_completion(backup_reader.read_backup(data))


def restore(library, copies):
    return run_to_completion(restoring.restore_campaigns(library, copies))


def audit_storage(campaign):
    run_to_completion(campaign.journal.audit())
