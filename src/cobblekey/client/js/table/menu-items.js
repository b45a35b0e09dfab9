/** What can be done at a table in play: the items of the menu, and the question in the banner. */

import { say } from "../lib/i18n.js";
import { classPrompt } from "./classroom.js";
import { seatsHere } from "./device.js";
import { openDialog } from "./dialog.js";
import { invitePanel } from "./invite.js";
import { openKeyboardHelp } from "./menu.js";
import { passingPrompt } from "./pass-and-play.js";
import { openPeople, proposeLeaving, standInPrompt } from "./people.js";
import { canReact, openReactions } from "./reactions.js";
import { downloadRecord } from "./replay.js";
import { askTakeBack, proposeStop, rematchPrompt, stopPrompt, takeBackPrompt } from "./votes.js";

/** @import { Board } from "./board.js" */
/** @import { MenuItem } from "./menu.js" */
/** @import { Sitting } from "./seat-context.js" */

/**
 * @param {Sitting} sitting
 * @param {Board} board
 * @param {{log: () => Node, ending: () => void, replay: () => void}} stage
 * @returns {MenuItem[]}
 */
export function menuItems(sitting, board, stage) {
  const { table, session, device } = sitting;
  /** @type {(icon: string, key: string, action: () => unknown) => MenuItem} */
  const item = (icon, key, action) => ({ icon, label: say(`table.${key}`), action });
  const invite = () =>
    openDialog("invite", say("table.invite.watch"), invitePanel(table.code, session));
  const here = table.is_over ? [] : seatsHere(device, table);
  // On a shared device it is whoever moved last, who may have passed it on already.
  const mover = table.view.log.findLast(
    ({ seat, verb }) => seat !== null && here.includes(seat) && verb !== "accept",
  )?.seat;
  const { seat, is_over } = table;
  const ownTable = !table.classroom;
  return [
    is_over && item("flag", "end.show", stage.ending),
    is_over && {
      icon: "bulb",
      label: say("coach.review.title"),
      action: `/t/${table.code}/review`,
    },
    is_over && item("eye", "replay.open", stage.replay),
    is_over && item("download", "replay.download", () => downloadRecord(sitting)),
    canReact(sitting) && item("smile", "react.title", () => openReactions(sitting)),
    item("list", "moves", () => openDialog("moves", say("table.moves"), stage.log())),
    item("users", "players", () => openPeople(sitting)),
    ownTable && item("copy", "invite.watch", invite),
    item("key", "keys.title", () => openKeyboardHelp(board.shortcuts ?? [])),
    ownTable &&
      typeof mover === "number" &&
      item("undo", "take_back.item", () => askTakeBack(sitting, mover)),
    ownTable && here.length > 0 && item("flag", "stop.item", () => proposeStop(sitting)),
    ownTable &&
      !is_over &&
      seat !== null &&
      item("back", "people.leave", () => proposeLeaving(sitting, seat)),
  ].filter((one) => one !== false);
}

/** @param {Sitting} sitting */
export function promptFor(sitting) {
  const prompts = [
    classPrompt,
    takeBackPrompt,
    stopPrompt,
    passingPrompt,
    standInPrompt,
    rematchPrompt,
  ];
  return prompts.map((prompt) => prompt(sitting)).find(Boolean) ?? null;
}
