package howdah.dataset;

/**
 * Fired in the transaction that makes a dataset {@code READY}, if it was read for a table. An
 * observer that throws fails the dataset, or with {@link Precedent.OutdatedException} has it read
 * again.
 *
 * @param before the precedent that it was read by
 * @param after the precedent that it leaves
 */
public record ReadForTable(String dataset, DatasetRows rows, Precedent before, Precedent after) {}
