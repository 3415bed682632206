"""A crew with names and focuses as long as real ones."""

from tests.support.browser.steps import choose_file, close_dialogs, tap_test_id

_FOCUSES = (
    "Sensor Operations; Subspace Field Theory; Xenoanthropology; Starship Recognition; "
    "Emergency Medicine; Hand-to-Hand Combat"
)
_PEOPLE = (
    ("Captain Adaeze Okonkwo", "9,10,8,10,11,8,5,2,2,3,3,1", "Advisor; Bold: Command"),
    ("Lt. Cmdr. Shran th'Thelev", "10,11,10,8,9,8,3,2,2,5,1,2", "Bold: Security"),
    (
        "Lieutenant Commander T'Vessa",
        "11,7,9,9,8,12,2,2,3,1,5,3",
        "Cautious: Science; Technical Expertise; Testing a Theory",
    ),
    ("Chief Petty Officer Barnaby Quill", "10,10,8,9,8,11,1,3,5,2,3,1", "Jury-Rig"),
    ("Dr. Maximiliana Featherstonehaugh", "9,8,8,12,10,9,2,1,2,2,4,5", ""),
)
LONG_NAMED_CSV = "\n".join(
    [
        "Name,Control,Daring,Fitness,Insight,Presence,Reason,Command,Conn,Engineering,Security,"
        "Science,Medicine,Focuses,Talents,Values,Type,Communications,Computers,Engines,Sensors,"
        "Structure,Weapons",
        *(
            f"{name},{scores},{_FOCUSES},{talents},The needs of the many; Look twice,Main,,,,,,"
            for name, scores, talents in _PEOPLE
        ),
        "USS Halcyon NCC-74210,,,,,,,2,2,3,2,4,2,,,,Ship,9,10,10,11,8,8",
        "Subcommander Irrel,10,9,9,10,10,9,3,2,2,3,2,1,,,,NPC,,,,,,",
    ]
)


def import_long_named_crew(page):
    tap_test_id(page, "crew")
    choose_file(page.get_by_test_id("import-file"), LONG_NAMED_CSV)
    tap_test_id(page, "import-confirm")
    close_dialogs(page)
    return page
