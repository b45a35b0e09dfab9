/** The server's types for what both card games share. */

import type { BoardContext } from "../../table/board.js";
import type { AnyGuide, AnyView, Ask, HelpLevel, LogEvent, Queries } from "../../table/types.js";

export type CardView = Extract<AnyView, { hand: unknown }>;
export type CardGuide = Extract<AnyGuide, { shape: unknown }>;
export type CardEvent = LogEvent<CardView>;
export type CardContext<Guide extends CardGuide = CardGuide> = BoardContext<CardView, Guide>;
export type Trace = Queries["trace"]["response"];

/** All that the deck and the inspector need, so that pages with no board can use them. */
export interface CardSource {
  ask: Ask<CardGuide, "cards" | "trace">;
  help: HelpLevel;
  isRevealed?: (card: string) => boolean;
}
