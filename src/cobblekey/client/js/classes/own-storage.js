/**
 * Storage for one child's learning. A pupil who is in a class in this tab has keys of their own, so
 * two who share a device never see each other's work. Anyone else has the browser's.
 */

import { readStored, writeStored } from "../lib/storage.js";
import { classAuth, confirmedClass, pupilPrefix } from "./credentials.js";

const code = confirmedClass();

/**
 * The `request` options of this page's pupil, or null for a child alone. It is fixed when the page
 * loads, so that a page left open cannot write for whoever signs in next.
 */
export const pupilAuth = code === null ? null : classAuth("pupil", code);

/** It differs for each pupil and each time that they sign in, and is empty for a child alone. */
export const owner = code === null ? "" : pupilPrefix(code, pupilAuth?.token ?? "");

/** @param {string} name */
export const readOwn = (name) => readStored(owner + name);

/**
 * @param {string} name
 * @param {unknown} value Any JSON.
 */
export const writeOwn = (name, value) => writeStored(owner + name, value);
