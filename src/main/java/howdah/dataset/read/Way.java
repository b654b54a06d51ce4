package howdah.dataset.read;

/**
 * One of the two ways to read a number (decimal point, decimal comma) or a date (day first, month
 * first). Both doubts are settled by the same rules, so they share this.
 */
enum Way {
  FIRST,
  SECOND
}
