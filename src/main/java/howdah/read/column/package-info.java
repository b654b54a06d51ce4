/**
 * Weighs what each column's cells show, so that reading loses nothing and no number or time is
 * ordered as text unasked.
 *
 * <p>{@link howdah.read.column.Evidence} collects the profiles of every file. {@code ColumnJudge}
 * gives each column a {@code Verdict}, leaving numbers to {@code NumberColumn}, times to {@code
 * TimeColumn}, and the choice of a decimal mark or an order of dates to {@code Conventions}. The
 * verdicts together are a {@link howdah.read.column.Layout}, by which the files are converted.
 */
package howdah.read.column;
