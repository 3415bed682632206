"""A mission that names NPCs by parts of their names, and edits of those NPCs."""

from engine.commands.crew import PutMembers
from engine.crew.editing import copy_member
from engine.crew.roster import Member
from engine.missions.model import Appearance, Mission, Opposition, PlannedTask, Scene
from engine.types import ScoreNames

DUNN = Member("Overseer Dunn", (10,) * 6 + (3,) * 6, "npc", "hostile")
NPCS = {"dunn": DUNN, "guard": DUNN._replace(name="Guard"), "ana": DUNN._replace(name="Ana Reyes")}
ARGUE = PlannedTask("Argue", ScoreNames("presence", "command"), opposition=Opposition("Dunn"))
OFFICE = Scene("Office", cast=(Appearance("Dunn"), Appearance("Reyes")), tasks=(ARGUE,))
YARD = Scene("Yard", cast=(Appearance("Guards", 2),))
MISSION = Mission("The Mine", scenes=(OFFICE, YARD))
RENAME_DUNN = PutMembers({"dunn": DUNN._replace(name="Administrator Voss")})
DUPLICATE_DUNN = PutMembers({"copy": copy_member(DUNN, ())._replace(scores=(7,) * 12)})
