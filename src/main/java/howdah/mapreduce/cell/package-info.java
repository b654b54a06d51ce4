/**
 * Gathers evidence about columns, and converts cells by a plan. It decides nothing, and needs
 * nothing of the service, so it can run in tasks.
 *
 * <p>{@link howdah.mapreduce.cell.Cell} says what {@link howdah.mapreduce.cell.Kind} of thing one
 * cell is, and which {@link howdah.mapreduce.cell.Trait}s its spelling has. A {@link
 * howdah.mapreduce.cell.Profile} sums that up for a column, and the profiles of consecutive pieces
 * merge into that of the whole. {@link howdah.mapreduce.cell.RowConverter} profiles and writes
 * rows.
 */
package howdah.mapreduce.cell;
