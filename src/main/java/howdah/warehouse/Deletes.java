package howdah.warehouse;

import howdah.format.scan.ColumnarFormat;

/** Where the deleted rows of one data file are listed. */
public sealed interface Deletes {
  /** How many rows it lists, as the metadata has it. */
  long count();

  /**
   * A deletion vector in the framing that Delta Lake and Iceberg share: its length, its bitmap and
   * a checksum.
   */
  record Vector(String path, long offset, long count) implements Deletes {}

  /** A bitmap that lies in Delta Lake's log, here in Base64. */
  record Inline(String bitmap, long count) implements Deletes {}

  /**
   * One of Iceberg's files of positions, whose rows may name other data files than {@code dataFile}
   * too.
   */
  record Positions(String path, ColumnarFormat format, String dataFile, long count)
      implements Deletes {}
}
