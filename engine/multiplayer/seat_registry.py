"""Which guest has which seat. The host stores this, so that seats survive a reload."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ..codec import stored_as
from ..crew.roster import Member
from ..game import Game
from ..table.disclosure import redact_sheet
from .message_record import MessageRecord
from .messages import HelpOffer, RollPrompt

MAX_GUESTS = 24


@stored_as(
    member_id="who",
    scene_id="scene_key",
    english_refusal="refusal",
    refusal="refusal_message",
    answered_number="answered",
    change_id="change",
    prompt="call",
    submitted_sheet="brought",
    used_prompt="used_call",
)
class GuestRecord(NamedTuple):
    """What the host stores about one guest's tab."""

    device: str
    role: Literal["", "player", "display", "removed"] = ""
    member_id: str = ""
    answered_number: int = 0  # the number of the latest request that was answered
    english_refusal: str = ""  # only format 2 stored this, in place of `refusal`
    change_id: str = ""  # the id of the guest's latest change to the campaign
    prompt: RollPrompt | None = None  # as the GM set it up, including hidden values
    offer: HelpOffer | None = None
    submitted_sheet: Member | None = None  # a sheet that waits for the GM to accept it
    scene_id: str = ""  # a roll prompt or an offer expires with this scene
    used_prompt: RollPrompt | None = None  # answered by the latest change; Undo restores it
    refusal: MessageRecord | None = None  # of the latest request

    @property
    def latest_refusal(self) -> MessageRecord | None:
        """`refusal`, or else `english_refusal` as a message id with no parameters."""
        return MessageRecord(self.english_refusal) if self.english_refusal else self.refusal


@stored_as(guests="sitters", prompt_count="calls_made")
class SeatRegistry(NamedTuple):
    guests: Mapping[str, GuestRecord] = {}  # by token
    own_dice: bool = True
    prompt_count: int = 0

    def find_player_token(self, member_id: str) -> str | None:
        """Return the token of the guest who plays `member_id`, or `None`."""
        for token, record in self.guests.items():
            if record.role == "player" and record.member_id == member_id:
                return token
        return None

    @property
    def seated_member_ids(self) -> list[str]:
        return sorted(
            record.member_id for record in self.guests.values() if record.role == "player"
        )


def is_playable(game: Game, member_id: str) -> bool:
    member = game.roster.get(member_id)
    return member is not None and member.side == "player" and member.kind in ("main", "supporting")


def normalize_submitted_sheet(member: Member) -> Member:
    """Return a guest's sheet as a main character, without the data that only a GM sees."""
    member.check()
    return redact_sheet(member)._replace(kind="main", side="player", tier="", crew="", stress=0)
