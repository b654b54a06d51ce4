package howdah.format.row;

import java.util.zip.CRC32;

/**
 * A table's checksum: the sum over its rows of each row's CRC-32, weighted by the row's offset in
 * its file. Because it is a sum, tasks that each read or write some of the rows can report theirs
 * through a Hadoop counter, however the table was split.
 */
public final class RowChecksum {
  private final CRC32 crc = new CRC32();
  private long sum;

  public void add(byte[] row, int start, int end, long offsetInFile) {
    crc.reset();
    crc.update(row, start, end - start);
    // An odd factor loses no bit of the CRC when the product overflows.
    sum += crc.getValue() * (2 * offsetInFile + 1);
  }

  /** Adds a row that has just been read, and ends at this offset. */
  public void add(Row row, long endInFile) {
    add(row.bytes(), row.start(), row.end(), endInFile - (row.end() - row.start()));
  }

  public void clear() {
    sum = 0;
  }

  public long value() {
    return sum;
  }
}
