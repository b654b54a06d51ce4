/**
 * Gathers evidence about columns, and converts cells by a plan. It decides nothing, and needs
 * nothing of the service, so it can run in tasks.
 *
 * <p>{@link howdah.format.cell.Cell} says what {@link howdah.format.cell.Kind} of thing one cell
 * is, and which {@link howdah.format.cell.Trait}s its spelling has. A {@link
 * howdah.format.cell.Profile} sums that up for a column, and the profiles of consecutive pieces
 * merge into that of the whole. {@link howdah.format.csv.RowConverter} profiles and writes rows.
 */
package howdah.format.cell;
