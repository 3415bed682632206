"""Opens a pasted link. An installed app has no address bar, and links open in the browser."""

import re
from contextlib import suppress

from engine import Refusal

from ...app.actions import action
from ...app.links import LINK_KEYS, Link
from ...app.session import Dialog, Session
from ...components.controls import render_bar, render_button, render_hint
from ...components.forms import render_text_field
from ...components.markup import Html, join
from ...i18n import N_, _

_FORM_KEY = "open-link"
LINK_FIELD_ID = f"{_FORM_KEY}/text"


def _extract_link(text: str) -> Link:
    """Return the first link in a URL, a message or a wiki snippet, or raise `Refusal`."""
    for match in re.finditer(r'(?:#|^(?=[\w-]+=))([^\s"<>|\]]+)', text):
        link = Link.parse(match[1].rstrip(")"))
        if link.select_keys(*LINK_KEYS).pairs:
            # The embed layout and the table display have no control that leads back.
            return link.exclude_keys("embed", "view")
    raise Refusal("link", "That is no Ready Room link. Paste the whole of one, with its #.")


@action("share.opening.go")
def follow_pasted_link(session: Session, use_current_campaign: bool) -> None:
    link = _extract_link(session.forms[_FORM_KEY].get_text("text"))
    if use_current_campaign or link.campaign is None:
        other_pairs = link.exclude_keys("campaign", "id").pairs
        link = Link((*other_pairs, *session.link.select_keys("campaign", "id").pairs))
    session.forms.finish(_FORM_KEY)
    session.close_all_dialogs()
    session.next_link = str(link)


class OpenLinkDialog(Dialog):
    title = N_("Open a link")
    is_picker = True

    def render(self, session: Session) -> Html:
        form, other_campaign_name = session.forms[_FORM_KEY], ""
        with suppress(Refusal):
            link = _extract_link(form.get_text("text"))
            if link.campaign and (campaign := session.find_campaign(link)) is not session.campaign:
                other_campaign_name = campaign.name
        return join(
            render_bar(
                render_text_field(
                    _("Paste the link"), form, "text", follow_pasted_link(False), inputmode="url"
                )
            ),
            render_hint(
                _("This link is for another campaign, {name}.", name=other_campaign_name)
                if other_campaign_name
                else _(
                    "An invitation to a table, a task, a scene, a character or a carried campaign."
                )
            ),
            render_bar(
                render_button(_("Open"), follow_pasted_link(False), "primary"),
                other_campaign_name
                and render_button(_("Open in this campaign"), follow_pasted_link(True), "line"),
            ),
        )
