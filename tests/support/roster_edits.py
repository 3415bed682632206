"""Random edits of roster entries, for property tests."""

from engine.commands.crew import PutMembers, RemoveMember
from engine.crew.editing import change_member_kind, copy_member


def make_roster_edit(rng, roster):
    """Return a command that renames, duplicates, recasts or deletes one entry of `roster`."""
    member_id, other_id = rng.choices(sorted(roster), k=2)
    member, other_name = roster[member_id], roster[other_id].name
    new_id = f"new{rng.randrange(10**9)}"
    new_name = rng.choice((other_name, other_name.split()[-1], f"Major {member.name}", new_id))
    edits = [
        PutMembers({member_id: member._replace(name=new_name)}),
        PutMembers({member_id: member._replace(short_name=new_name)}),
        PutMembers({new_id: copy_member(member, roster.values())}),
    ]
    if not member.is_ship:
        edits.append(
            PutMembers({member_id: change_member_kind(member._replace(stress=0), "npc", "")})
        )
    if len(roster) > 1:
        edits.append(RemoveMember(member_id))
    return rng.choice(edits)
