/** What can be done at a table in play: the items of the menu, and the question in the banner. */

import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { classPrompt } from "./classroom.js";
import { localSeats } from "./device.js";
import { openDialog } from "./dialog.js";
import { invitePanel } from "./invite.js";
import { openKeyboardHelp } from "./menu.js";
import { passAndPlayPrompt } from "./pass-and-play.js";
import { confirmLeaving, openPlayerList, standInPrompt } from "./player-list.js";
import { canReact, openReactions } from "./reactions.js";
import { downloadRecord } from "./replay.js";
import {
  askTakeBack,
  confirmStop,
  rematchPrompt,
  stopQuestion,
  stopWaitPrompt,
  takeBackQuestion,
  takeBackWaitPrompt,
} from "./votes.js";

/** @import { Board } from "./board.js" */
/** @import { MenuItem } from "./menu.js" */
/** @import { SeatContext } from "./seat-context.js" */

/**
 * @param {SeatContext} seatContext
 * @param {Board} board
 * @param {{log: () => Node, endScreen: () => void, replay: () => void}} screen
 * @returns {MenuItem[]}
 */
export function menuItems(seatContext, board, screen) {
  const { table, session, device, players } = seatContext;
  /** @type {(icon: string, key: string, action: () => unknown) => MenuItem} */
  const item = (icon, key, action) => ({ icon, label: say(`table.${key}`), action });
  const invite = () =>
    openDialog("invite", say("table.invite.watch"), invitePanel(table.code, session));
  const here = table.is_over ? [] : localSeats(device, table);
  // On a shared device it is whoever moved last, who may have passed it on already.
  const mover = table.view.log.findLast(
    ({ seat, verb }) => seat !== null && here.includes(seat) && verb !== "accept",
  )?.seat;
  const { seat, is_over } = table;
  const ownTable = !table.classroom;
  return [
    is_over && item("flag", "end.show", screen.endScreen),
    is_over && {
      icon: "bulb",
      label: say("coach.review.title"),
      action: url(`/t/${table.code}/review`),
    },
    is_over && item("eye", "replay.open", screen.replay),
    is_over && item("download", "replay.download", () => downloadRecord(seatContext)),
    canReact(seatContext) && item("smile", "react.title", () => openReactions(seatContext)),
    item("list", "moves", () => openDialog("moves", say("table.moves"), screen.log())),
    item("users", "players", () => openPlayerList(seatContext)),
    ownTable && item("copy", "invite.watch", invite),
    item("key", "keys.title", () => openKeyboardHelp(board.shortcuts ?? [])),
    ownTable &&
      typeof mover === "number" && {
        icon: "undo",
        label: players.say(mover, "table.take_back.item"),
        action: () => askTakeBack(seatContext, mover, table.version),
      },
    ownTable && here.length > 0 && item("flag", "stop.item", () => confirmStop(seatContext)),
    ownTable &&
      !is_over &&
      seat !== null &&
      item("back", "people.leave", () => confirmLeaving(seatContext, seat)),
  ].filter((one) => one !== false);
}

/**
 * What the banner shows. Neither a question nor a wait ever hides the way to one's own turn.
 * @param {SeatContext} seatContext
 */
export function promptsFor(seatContext) {
  /** @param {(typeof stopQuestion)[]} prompts */
  const first = (...prompts) => prompts.map((prompt) => prompt(seatContext)).find(Boolean) ?? null;
  const question = first(classPrompt, takeBackQuestion, stopQuestion);
  const urgent = [question, passAndPlayPrompt(seatContext)].filter((prompt) => prompt !== null);
  if (urgent.length > 0) return urgent;
  const other = first(takeBackWaitPrompt, stopWaitPrompt, standInPrompt, rematchPrompt);
  return other ? [other] : [];
}
