"""The dialog that creates or edits an extended task."""

from typing import Any

from engine.commands.scenes import PutTrack, RemoveTrack
from engine.tasks.context import get_existing
from engine.tasks.extended import Track, apply_track_defaults, get_default_marks, make_default_track

from ...app.actions import action
from ...app.session import Dialog, Session
from ...components.controls import render_bar, render_button, render_section
from ...components.forms import Form, render_checkbox_field, render_number_field, render_text_field
from ...components.markup import Html, join
from ...components.number_parsing import parse_integers
from ...i18n import N_, _
from ..common import render_form_buttons

# The fields of `Track` that the form edits. The numbers have the labels that a refusal uses.
_FLAG_FIELDS = ("triumphant", "hidden")
_NUMBER_FIELDS = {
    "length": N_("Length"),
    "difficulty": N_("Difficulty"),
    "resistance": N_("Resistance"),
    "work": N_("Work"),
    "magnitude": N_("Magnitude"),
    "breakthroughs": N_("Breakthroughs"),
    "progression": N_("Progression"),
    "scrutinize": N_("Scrutinize"),
}


def _apply_form(form: Form, track: Track) -> Track:
    """Return `track` with the edited fields of `form`. An empty number takes its default."""
    defaults = make_default_track(track.rules)
    edits: dict[str, Any] = {
        name: bool(form.get_text(name)) for name in _FLAG_FIELDS if form.is_edited(name)
    }
    if form.is_edited("name"):
        edits["name"] = form.get_text("name")
    for name, label in _NUMBER_FIELDS.items():
        if form.is_edited(name):
            edits[name] = form.parse_number(name, label, getattr(defaults, name))
    marks = parse_integers(N_("A breakthrough mark"), form.get_text("marks"))
    track = track._replace(**edits, marks=marks)
    return apply_track_defaults(track, has_difficulty=bool(form.get_text("difficulty")))


@action("scene.tracks.save")
def save_track(session: Session) -> None:
    dialog = session.get_dialog(TrackDialog)
    track = _apply_form(session.forms[dialog.form_key], dialog.get_track(session))
    session.dispatch_if(
        track != session.game.tracks.get(dialog.track_id),
        PutTrack(dialog.track_id or session.generate_id(), track),
        lambda: session.finish_dialog(dialog.form_key),
    )


@action("scene.tracks.remove")
def remove_track(session: Session) -> None:
    dialog = session.get_dialog(TrackDialog)

    def on_success() -> None:
        session.forms.discard(dialog.form_key)
        session.close_dialog()

    session.dispatch(RemoveTrack(dialog.track_id), on_success)


class TrackDialog(Dialog):
    title = N_("Extended task")

    def __init__(self, session: Session, track_id: str, reopen: str) -> None:
        self.track_id, self.form_key = track_id, f"track-{track_id}"
        if not track_id:
            session.forms.initialize(self.form_key, {}, _("a new extended task"), reopen)
            session.focus_target_id = f"f-{self.form_key}/name"
        elif not session.forms[self.form_key].edited_values:
            track = get_existing(session.game.tracks, track_id)
            # The field is empty for the default marks, so that they follow the track's length.
            has_default_marks = track.marks == get_default_marks(track.length)
            marks = "" if has_default_marks else " ".join(map(str, track.marks))
            session.forms.initialize(
                self.form_key, {**track._asdict(), "marks": marks}, track.name, reopen
            )

    def get_track(self, session: Session) -> Track:
        return session.game.tracks.get(self.track_id) or make_default_track(session.game.rules)

    def render(self, session: Session) -> Html:
        form, defaults = (
            session.forms[self.form_key],
            make_default_track(self.get_track(session).rules),
        )

        def render_number(label: str, name: str) -> Html:
            return render_number_field(label, form, name, save_track(), getattr(defaults, name))

        if defaults.uses_work:
            difficulty = render_number_field(
                _("Difficulty"),
                form,
                "difficulty",
                save_track(),
                form.get_text("magnitude") or defaults.magnitude,
            )
            size_fields = [
                render_number(_("Work track"), "length"),
                render_number(_("Magnitude"), "magnitude"),
                difficulty,
            ]
        else:
            marks = render_text_field(
                _("Breakthrough marks"),
                form,
                "marks",
                save_track(),
                placeholder=_("half, three quarters"),
            )
            size_fields = [
                render_number(_("Track length"), "length"),
                render_number(_("Difficulty"), "difficulty"),
                marks,
            ]
        return join(
            render_bar(render_text_field(_("Name"), form, "name", save_track())),
            render_bar(size_fields, render_number(_("Resistance"), "resistance")),
            defaults.uses_work
            and render_section(
                _("What Effects do"),
                render_bar(
                    render_number(_("Progression"), "progression"),
                    render_number(_("Scrutinize"), "scrutinize"),
                    render_checkbox_field(_("Triumphant"), form, "triumphant"),
                ),
            ),
            render_section(
                _("So far"),
                render_bar(
                    render_number(_("Marked"), "work"),
                    defaults.uses_work and render_number(_("Breakthroughs"), "breakthroughs"),
                ),
            ),
            render_checkbox_field(_("Hidden from the players"), form, "hidden"),
            render_form_buttons(
                form,
                save_track(),
                self.track_id in session.game.tracks
                and render_button(_("Delete"), remove_track(), "line.apart"),
            ),
        )
