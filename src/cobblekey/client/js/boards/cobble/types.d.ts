/** The table page's types, for Cobble the Code. */

import type { CobbleGuide, CobbleView } from "../../lib/schema.js";
import type { Board, BoardContext } from "../../table/board.js";
import type { LogEvent, Table } from "../../table/types.js";

export type CobbleBoard = Board<CobbleView>;
export type CobbleContext = BoardContext<CobbleView, CobbleGuide>;
export type CobbleTable = Table<CobbleView>;
export type CobbleEvent = LogEvent<CobbleView>;
