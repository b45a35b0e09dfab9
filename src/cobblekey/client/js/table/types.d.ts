/** The server's data as the table page uses it. Every type here derives from the API's schema. */

import type { RequestBody, ResponseBody } from "../lib/routes.js";
import type { TableBody } from "../lib/schema.js";

/** Any game's view. A board names its own game's type, such as `CobbleView`. */
export type AnyView = NonNullable<TableBody["view"]>;
/** Any game's guide to a half-built play. */
export type AnyGuide = ResponseBody<"POST", "/api/practice/guide">;
export type LogEvent<View extends AnyView = AnyView> = View["log"][number];
export type Seat = TableBody["seats"][number];
export type HelpLevel = TableBody["help"];

/** The API's table without its view, and with the fields that the page adds. */
export interface TableInfo extends Omit<TableBody, "view" | "status"> {
  /** A board never sees "waiting". In a replay `is_over` is true, with an earlier view. */
  status: TableBody["status"] | "replay";
  /** Whether you may move now, or accept or challenge a play. */
  myTurn: boolean;
  /** By `performance.now()`. `answer_within` and `move_within` count from here. */
  receivedAt: number;
  /** Whether verdicts may be shown, whoever the referee was. */
  inReview?: boolean;
  /** Who is called "You", if not `seat`: your own seat in a review, or null on a shared device. */
  me?: number | null;
}

/** A table whose game has begun. Its view has `material`, even if it came by the socket. */
export interface Table<View extends AnyView = AnyView> extends TableInfo {
  view: View;
}

export interface WaitingTable extends TableInfo {
  view: null;
}

/** What a board may ask about its table, besides sending moves. */
export interface Queries<Guide = AnyGuide> {
  cards: { args: []; response: ResponseBody<"GET", "/api/tables/{code}/cards"> };
  trace: {
    args: [body: RequestBody<"POST", "/api/tables/{code}/trace">];
    response: ResponseBody<"POST", "/api/tables/{code}/trace">;
  };
  guide: {
    args: [body: { draft: string[] }];
    response: Guide & Pick<TableBody, "version">;
  };
}

export type QueryHandlers = {
  [Name in keyof Queries]: (...args: Queries[Name]["args"]) => Promise<Queries[Name]["response"]>;
};

/** `Names` limits it to some of the queries, for a caller that needs no others. */
export type Ask<Guide = AnyGuide, Names extends keyof Queries = keyof Queries> = <
  Name extends Names,
>(
  name: Name,
  ...args: Queries<Guide>[Name]["args"]
) => Promise<Queries<Guide>[Name]["response"]>;

export type SentMove = RequestBody<"POST", "/api/tables/{code}/moves">;
export type SeatGrant = ResponseBody<"POST", "/api/tables/{code}/join">;
/** The part that a table's, a seat's and a class's invitations share. */
export type Invitation = Omit<ResponseBody<"GET", "/api/tables/{code}/invite">, "code">;
export type ReplayFrame = ResponseBody<"GET", "/api/tables/{code}/replay">;
export type Hint = ResponseBody<"POST", "/api/tables/{code}/hint">;
export type ReviewedTurn = ResponseBody<"GET", "/api/tables/{code}/review">["turns"][number];
export type Chapter = ResponseBody<"GET", "/api/tutorials/{game}">["chapters"][number];
export type GameRecord = ResponseBody<"GET", "/api/tables/{code}/record">;
