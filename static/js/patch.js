import { Idiomorph } from "idiomorph";

const CONTROLS = "input, textarea, option";

// A control that has been used may be in a state that its markup does not show.
function hasDivergedFromMarkup(control) {
  if (control instanceof HTMLOptionElement) return control.selected !== control.defaultSelected;
  if (["radio", "checkbox"].includes(control.type)) {
    return control.checked !== control.defaultChecked;
  }
  return control.value !== control.defaultValue;
}

function needsMorph(current, next) {
  if (!current.isEqualNode(next)) return true;
  if (!(current instanceof Element)) return false;
  return (
    current.matches(CONTROLS) || [...current.querySelectorAll(CONTROLS)].some(hasDivergedFromMarkup)
  );
}

// Makes the element's content match `html`, keeping focus, caret and scroll positions.
export function patch(id, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  Idiomorph.morph(document.getElementById(id), [...template.content.childNodes], {
    morphStyle: "innerHTML",
    callbacks: { beforeNodeMorphed: needsMorph },
  });
}
