"""Adding the campaigns of a backup to a browser's storage."""

from ..codec import encode
from ..refusal import Refusal
from ..steps import Steps
from .archive import ArchiveReader
from .backup import CampaignBackup
from .buffered_store import PREFIX
from .campaign import Campaign, CampaignMetadata
from .envelope import serialize_envelope
from .history import History
from .repository import CampaignRepository
from .snapshot import Snapshot, build_snapshot


def get_restored_names(repository: CampaignRepository, copies: list[CampaignBackup]) -> list[str]:
    """Return the name that each copy will have, which no campaign in play has."""
    names: dict[int, str] = {}
    # Copies that are not deleted choose first.
    for index, copy in sorted(enumerate(copies), key=lambda pair: pair[1].deleted):
        names[index] = repository.make_unique_name(copy.name, "restored", tuple(names.values()))
    return [names[index] for index in range(len(copies))]


def _choose_metadata(
    repository: CampaignRepository, copy: CampaignBackup, taken_ids: set[str]
) -> CampaignMetadata:
    """Keep the copy's id, so that links lead to it, unless a campaign in play has that id."""
    original = repository.find_by_id(copy.metadata.id)
    if copy.metadata.id in taken_ids or (original is not None and not original.is_deleted):
        return CampaignMetadata(repository.generate_id(), copy.metadata.name)
    return (
        copy.metadata
        if copy.metadata.id.isalnum()
        else copy.metadata._replace(id=repository.generate_id())
    )


def _take_over_links(
    repository: CampaignRepository, copy: CampaignBackup, campaign: Campaign
) -> None:
    """Give `campaign` the copy's id if the campaign that has that id has a shorter log."""
    other = repository.find_by_id(copy.metadata.id)
    if other and other.is_writable and not copy.deleted and other.log_length < campaign.log_length:
        spare_id = campaign.metadata.id
        campaign.store_metadata(copy.metadata)
        other.store_metadata(CampaignMetadata(spare_id, other.metadata.name))


def _build_values(
    copy: CampaignBackup, name: str, metadata: CampaignMetadata, tab_id: str
) -> Steps[dict[str, str]]:
    """Return the stored values of `copy`, by their names within its campaign."""
    history = History(
        game=copy.game if name == copy.name else copy.game._replace(name=name),
        undo=copy.undo,
        redo=copy.redo,
        undone_ids=copy.undone_ids,
        pages=tuple(page for page, _ in copy.pages),
        recent=copy.log,
    )
    values = {page.key: text for page, text in copy.pages}
    reader = ArchiveReader(lambda value_name, parse: parse(values[value_name]))
    snapshot = Snapshot(history=history)
    # Two snapshots, so that there is a fallback from the start.
    for _ in range(2):
        snapshot, added = yield from build_snapshot(reader, snapshot.history, tab_id, snapshot)
        values |= added
    values["backed-up"] = str(snapshot.history.change_count)
    if copy.deleted:
        values["deleted"] = "1"
    return {**values, "label": serialize_envelope(encode(metadata))}


def restore_campaigns(
    repository: CampaignRepository, copies: list[CampaignBackup]
) -> Steps[list[Campaign]]:
    """Add all of `copies` beside the stored campaigns. Raises `Refusal` and adds none if not."""
    keys = []
    taken_ids: set[str] = set()
    values: dict[str, str] = {}
    for copy, name in zip(copies, get_restored_names(repository, copies), strict=True):
        # "~" sorts last, so an original keeps a link name that its copy also has.
        keys.append(f"~{repository.token()}")
        metadata = _choose_metadata(repository, copy, taken_ids)
        if not copy.deleted:
            taken_ids.add(metadata.id)
        named_values = yield from _build_values(copy, name, metadata, repository.token())
        values |= {f"{PREFIX}{keys[-1]}:{key}": text for key, text in named_values.items()}
    yield
    repository.check_writable()
    if not repository.store.try_put_all(values):
        raise Refusal("full", "There is no room in this browser's storage. Nothing was restored.")
    yield
    campaigns = [repository.open(key) for key in keys]
    for copy, campaign in zip(copies, campaigns, strict=True):
        _take_over_links(repository, copy, campaign)
    return campaigns
