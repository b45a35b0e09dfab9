/** The dialog that changes a week's plan. Its form is a template in the page. */

import { fill, find, h } from "../../lib/dom.js";
import { withErrorsIn } from "../../lib/errors.js";
import { loadGames } from "../../lib/games.js";
import { say } from "../../lib/i18n.js";
import { closeDialog, openDialog } from "../../table/dialog.js";

/** @import { LessonPlan, WeekPlan } from "../../lib/schema.js" */

/**
 * @param {WeekPlan} shown
 * @param {(plan: LessonPlan) => Promise<void>} save
 */
export async function openEditor({ week, plan, ready }, save) {
  const { games } = await loadGames();
  const { content } = /** @type {HTMLTemplateElement} */ (find("#plan-editor"));
  const form = /** @type {HTMLFormElement} */ (document.importNode(find("form", content), true));
  const field = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement} */ (find(`[name="${name}"]`, form));
  const number = (/** @type {string} */ name) => Number(field(name).value);

  /** @param {number} wanted */
  function offerPlayers(wanted) {
    const counts = games.find(({ game }) => game === field("game").value)?.players ?? [];
    const options = counts.map((value) => h("option", { value }, value));
    fill(field("players"), options);
    if (counts.includes(wanted)) field("players").value = String(wanted);
  }

  /** @returns {LessonPlan} */
  function read() {
    return {
      title: field("title").value,
      objective: field("objective").value,
      notes: field("notes").value,
      units: new FormData(form).getAll("units").map(String),
      minutes: {
        starter: number("minutes.starter"),
        game: number("minutes.game"),
        writing: number("minutes.writing"),
        check_up: number("minutes.check_up"),
      },
      game: field("game").value,
      players: number("players"),
      turns: number("turns"),
      guided: field("help").value === "guided",
      exercises: number("exercises"),
    };
  }

  function showTotal() {
    const count = Object.values(read().minutes).reduce((sum, minutes) => sum + minutes);
    fill(find("output", form), say("plans.edit.total", { count }));
  }

  /** @param {LessonPlan} plan */
  function write({ units, minutes, players, guided, ...plain }) {
    for (const [name, value] of Object.entries(plain)) field(name).value = String(value);
    for (const [step, value] of Object.entries(minutes)) {
      field(`minutes.${step}`).value = String(value);
    }
    for (const box of form.querySelectorAll("input")) {
      if (box.name === "units") box.checked = units.includes(box.value);
    }
    field("help").value = guided ? "guided" : "read";
    offerPlayers(players);
    showTotal();
  }

  field("game").onchange = () => offerPlayers(number("players"));
  field("ready").onclick = () => write(ready);
  form.oninput = showTotal;
  form.onsubmit = (event) => {
    event.preventDefault();
    withErrorsIn(find(".problem", form), () => save(read()).then(closeDialog));
  };
  write(plan);
  openDialog("wide", say("plans.edit.heading", { week }), form);
}
