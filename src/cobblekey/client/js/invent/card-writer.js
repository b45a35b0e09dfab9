/** The fields of the card being invented. Each change is stored at once, and tried a moment later. */

import { takesOne } from "../decks/card-form.js";
import { ApiError, request } from "../lib/api.js";
import { fill, find, set } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { codeEditor } from "../writing/code-editor.js";
import { readDraft, saveDraft } from "../writing/drafts.js";
import { cardPreview } from "./card-preview.js";

/** @import { InventedCheck } from "../lib/schema.js" */

/** @typedef {{kind: string, title: string, code: string}} TypedCard */

const DEBOUNCE_MS = 500;
const RETRY_MS = 3000;
const STARTERS = { one: "return card.value > 3", many: "return len(cards) == 2" };

/**
 * @param {string} draft The name that the work is stored under.
 * @param {{onChange: () => void, onSubmit: () => void}} handlers
 */
export function createCardWriter(draft, { onChange, onSubmit }) {
  const kind = /** @type {HTMLSelectElement} */ (find("#kind"));
  const title = /** @type {HTMLInputElement} */ (find("#title"));
  const preview = find("#preview");
  const stored = JSON.parse(readDraft(`${draft}/fields`) ?? "{}");
  /** @type {number | null} The saved card that this is a change to. */
  let number = stored.number ?? null;
  let revision = 0;
  let timer = 0;
  kind.value = stored.kind ?? kind.options[0].value;
  title.value = stored.title ?? "";
  const starter = () => STARTERS[takesOne(kind.value) ? "one" : "many"];
  const editor = codeEditor({
    draft,
    takesOne: takesOne(kind.value),
    code: starter(),
    onChange: changed,
    onSubmit,
  });
  const typed = () => ({ kind: kind.value, title: title.value, code: editor.code });
  const hasStarter = () => Object.values(STARTERS).includes(editor.code);

  function changed() {
    const fields = { number, kind: kind.value, title: title.value };
    saveDraft(`${draft}/fields`, JSON.stringify(fields));
    refresh(DEBOUNCE_MS);
    onChange();
  }

  /** @param {number} delay */
  function refresh(delay) {
    const one = takesOne(kind.value);
    editor.setTakesOne(one);
    fill(find("#takes"), say(one ? "invent.takes_one" : "invent.takes_many"));
    set(preview, { "aria-busy": true });
    revision += 1;
    clearTimeout(timer);
    timer = window.setTimeout(() => check().catch(retry), delay);
  }

  /** @param {unknown} error */
  function retry(error) {
    if (!(error instanceof ApiError)) throw error;
    fill(preview, error.message);
    if (error.transient || error.status === 429) refresh(RETRY_MS);
  }

  /** @returns {Promise<InventedCheck>} */
  async function check() {
    clearTimeout(timer);
    const sent = revision;
    const result = await request("POST", "/api/invented/check", { body: typed() });
    if (sent === revision) {
      editor.showFault(result.faults.find(({ field }) => field === "code") ?? null);
      set(fill(preview, cardPreview(result)), { "aria-busy": false });
    }
    return result;
  }

  /** @param {string} message Empty if the title has no fault. */
  function showTitleFault(message) {
    fill(find("#title-fault"), message);
    set(title, { "aria-invalid": message !== "" });
  }

  kind.onchange = () => {
    if (hasStarter()) editor.setCode(starter());
    changed();
  };
  title.oninput = () => {
    showTitleFault("");
    changed();
  };
  fill(find("#code"), editor.element);
  refresh(0);

  return {
    typed,

    get number() {
      return number;
    },

    get isBlank() {
      return title.value.trim() === "" && (hasStarter() || editor.code.trim() === "");
    },

    /** The card tidied and with its points. If it has a fault, this goes to it and gives null. */
    async finished() {
      const { card, faults } = await check().catch((error) => {
        retry(error);
        throw error;
      });
      showTitleFault(faults.find(({ field }) => field === "title")?.message ?? "");
      if (faults.length === 0) return card;
      (faults[0].field === "title" ? title : editor.input).focus();
      return null;
    },

    /** @param {(TypedCard & {card: number}) | null} card Null starts a new one. */
    load(card) {
      number = card?.card ?? null;
      kind.value = card?.kind ?? kind.options[0].value;
      title.value = card?.title ?? "";
      editor.setCode(card?.code ?? starter());
      showTitleFault("");
      changed();
    },

    /** @param {number} saved */
    setNumber(saved) {
      number = saved;
      changed();
    },

    focus: () => title.focus(),
  };
}
