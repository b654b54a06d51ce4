/**
 * Turns users' files into a table: {@link howdah.read.Converter} is the way in. Nothing here knows
 * of HTTP routes, HDFS or PostgreSQL. Its design follows from these rules of {@code docs/files.md}:
 *
 * <ol>
 *   <li>Every line is accounted for: it is a row, the header, a reject, blank, or listed as
 *       skipped.
 *   <li>Reading loses nothing: values that differ stay different.
 *   <li>Numbers and times are never ordered as text unasked.
 *   <li>Every question has an answer that works.
 * </ol>
 *
 * <p>Rule 1 is the work of {@link howdah.read.line}, which judges lines. Rules 2 and 3 are the work
 * of {@link howdah.read.column}, which weighs the evidence that {@link howdah.format.cell} gathers
 * from cells. Where either is left in doubt it makes a {@link howdah.read.input.Question}. This
 * package runs the scans that bring them together.
 */
package howdah.read;
