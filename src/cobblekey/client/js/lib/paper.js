/** The size of paper that is usual where the browser is. */

const LETTER_REGIONS = ["US", "CA", "MX", "CL", "CO", "CR", "DO", "GT", "PA", "PH", "PR", "VE"];

export function usualPaper() {
  return LETTER_REGIONS.includes(navigator.language.split("-")[1]) ? "letter" : "a4";
}
