/** The suggested groups with their reasons, for the teacher to take or leave. */

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { button, closeDialog, openDialog } from "../../table/dialog.js";
import { groupName } from "./names.js";

/** @import { ClassGroups, GroupPlace, Suggestion } from "../../lib/schema.js" */

/**
 * @param {Suggestion} suggestion
 * @param {ClassGroups} classGroups
 * @param {(pupils: GroupPlace[]) => void} place
 */
export function offerSuggestion(suggestion, { groups, pupils }, place) {
  const title = say("groups.suggest.title");
  const names = new Map(pupils.map(({ pupil, name }) => [pupil, name]));
  const places = suggestion.pupils.filter(({ pupil }) => names.has(pupil));
  if (places.every(({ reason }) => reason === "thin")) {
    const why = say(pupils.length > 0 ? "groups.suggest.empty" : "groups.nobody");
    return openDialog("groups", title, h("p", null, why));
  }

  /** @param {number} group */
  function part(group) {
    const rows = places
      .filter((one) => one.group === group)
      .map((one) =>
        h(
          "li",
          null,
          h("b", null, h("bdi", null, names.get(one.pupil))),
          h("span", null, say(`groups.reason.${one.reason}`)),
          one.first_tries > 0 && h("small", null, say("groups.suggest.score", one)),
        ),
      );
    const heading = `${groupName(group)}: ${say(`groups.suggest.for_${group}`)}`;
    return rows.length > 0 && [h("h3", null, heading), h("ul", { class: "lines" }, rows)];
  }

  function use() {
    closeDialog();
    place(places.map(({ pupil, group }) => ({ pupil, group })));
  }

  return openDialog(
    "wide",
    title,
    h("p", null, say("groups.suggest.method")),
    [...groups.keys()].map(part),
    h(
      "div",
      { class: "dialog__buttons" },
      button(say("cards.cancel"), closeDialog),
      button(say("groups.suggest.use"), use, { kind: "main" }),
    ),
  );
}
