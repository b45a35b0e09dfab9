/** The table page's types, for CODR League. */

import type { LeagueGuide, LeagueView } from "../../lib/schema.js";
import type { Board, BoardContext } from "../../table/board.js";
import type { LogEvent, Table } from "../../table/types.js";

export type LeagueBoard = Board<LeagueView>;
export type LeagueContext = BoardContext<LeagueView, LeagueGuide>;
export type LeagueTable = Table<LeagueView>;
export type LeagueEvent = LogEvent<LeagueView>;
