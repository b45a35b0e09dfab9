/** The table page's types, for Codinca. */

import type { CodincaGuide, CodincaView } from "../../lib/schema.js";
import type { Board, BoardContext } from "../../table/board.js";
import type { LogEvent, Table } from "../../table/types.js";

export type CodincaBoard = Board<CodincaView>;
export type CodincaContext = BoardContext<CodincaView, CodincaGuide>;
export type CodincaTable = Table<CodincaView>;
export type CodincaEvent = LogEvent<CodincaView>;

/** A move that the guide offers: its notation, with the log entry that it would make. */
export type Step = CodincaGuide["next"][number];
/** A logged action, or one that is only planned. */
export type Action = CodincaEvent | Step;
