"""Matches imported characters and ships to existing roster entries."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from ...crew.names import derive_short_name, normalize_name
from ...crew.roster import Member
from .fingerprints import parse_fingerprints
from .three_way import compute_name_fingerprint

# How many of the twelve scores must be equal. A few milestones may have changed the others.
_MIN_EQUAL_SCORES = 9
_MIN_EQUAL_SCORES_WITH_SAME_NAME = 6  # if the names are equal apart from a rank


def get_name_key(member: Member) -> tuple[str, bool]:
    """Return a key that is equal for two characters, or two ships, with the same name."""
    return normalize_name(member.name).replace(" ", ""), member.is_ship


def _is_renamed_in_app(old: Member, new: Member) -> bool:
    return compute_name_fingerprint(new.name) in parse_fingerprints(old.imported)


def _is_promoted(old: Member, new: Member) -> bool:
    """Whether the names differ only by a rank or a registry number."""
    return (
        normalize_name(derive_short_name(old)) == normalize_name(derive_short_name(new))
        and not new.is_npc
    )


def _is_renamed_in_file(old: Member, new: Member) -> bool:
    """Only main characters qualify: the others are made from templates, and share scores."""
    if not (old.kind == new.kind == "main" and old.scores == new.scores):
        return False
    old_words = set(normalize_name(derive_short_name(old)).split())
    new_words = set(normalize_name(derive_short_name(new)).split())
    if any(word.isdigit() or len(word) == 1 for word in old_words ^ new_words):
        return False  # two members of a numbered series
    if old_words & set(normalize_name(new.name).split()) or new_words & set(
        normalize_name(old.name).split()
    ):
        return True
    old_phrases = set(map(normalize_name, old.focuses + old.values))
    new_phrases = set(map(normalize_name, new.focuses + new.values))
    return len(old_phrases & new_phrases) > max(1, len(new_phrases) // 2)


def _count_equal_scores(old: Member, new: Member) -> int:
    return sum(map(int.__eq__, old.scores, new.scores, strict=True))


def _remove_rank(name: str) -> str:
    # A ship's derived name loses its rank or prefix, but is never cut to one word.
    return normalize_name(derive_short_name(Member(name, (), "ship")))


def _find_candidate_pairs(
    entries: Mapping[str, Member], imported_members: Mapping[int, Member]
) -> list[tuple[int, str]]:
    """Return each (imported index, member id) whose scores are close enough for the two names."""
    fingerprints = {
        member_id: parse_fingerprints(old.imported) for member_id, old in entries.items()
    }
    names = {member_id: _remove_rank(old.name) for member_id, old in entries.items()}
    pairs = []
    for index, new in imported_members.items():
        new_fingerprint, new_name = compute_name_fingerprint(new.name), _remove_rank(new.name)
        for member_id, old in entries.items():
            has_same_name = (
                new_fingerprint in fingerprints[member_id] or new_name == names[member_id]
            )
            minimum = _MIN_EQUAL_SCORES_WITH_SAME_NAME if has_same_name else _MIN_EQUAL_SCORES
            if old.is_ship == new.is_ship and _count_equal_scores(old, new) >= minimum:
                pairs.append((index, member_id))
    return pairs


_FUZZY_MATCHERS: tuple[Callable[[Member, Member], bool], ...] = (
    _is_renamed_in_app,
    _is_promoted,
    _is_renamed_in_file,
)
# Fuzzy matching compares every unmatched pair, so it is skipped above this number of pairs.
_MAX_COMPARISONS = 10_000


def match_entries(roster: Mapping[str, Member], imported_members: Sequence[Member]) -> list[str]:
    """Return the id of the roster entry that each of `imported_members` matches, or "".

    Entries with the same name are paired in order. An ambiguous fuzzy match is discarded.
    """
    ids_by_name: dict[tuple[str, bool], list[str]] = {}
    for member_id in sorted(roster, reverse=True):
        ids_by_name.setdefault(get_name_key(roster[member_id]), []).append(member_id)
    matched_ids = []
    for new in imported_members:
        same_name_ids = ids_by_name.get(get_name_key(new))
        matched_ids.append(same_name_ids.pop() if same_name_ids else "")
    remaining = {member_id: roster[member_id] for ids in ids_by_name.values() for member_id in ids}
    unmatched = {index: new for index, new in enumerate(imported_members) if not matched_ids[index]}
    if not unmatched or len(remaining) * len(unmatched) > _MAX_COMPARISONS:
        return matched_ids
    candidates = _find_candidate_pairs(remaining, unmatched)
    for is_match in _FUZZY_MATCHERS:
        pairs = [
            (index, member_id)
            for index, member_id in candidates
            if not matched_ids[index]
            and member_id not in matched_ids
            and is_match(remaining[member_id], imported_members[index])
        ]
        index_counts = Counter(index for index, _ in pairs)
        id_counts = Counter(member_id for _, member_id in pairs)
        for index, member_id in pairs:
            if index_counts[index] == id_counts[member_id] == 1:
                matched_ids[index] = member_id
    return matched_ids
