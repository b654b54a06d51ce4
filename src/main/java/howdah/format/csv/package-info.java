/**
 * Parses CSV, tells rows from titles, totals and footers, converts the rows, and writes CSV. The
 * parser is Howdah's own because it must run on Java 8 in tasks, name the line on which a quote
 * broke, and go on from the next one.
 */
package howdah.format.csv;
