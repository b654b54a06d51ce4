package howdah.format.row;

import java.util.zip.CRC32;

/**
 * The checksum of a table of text: the sum over its rows of each row's CRC-32, weighted by the
 * row's offset in its file. Because it is a sum, tasks that each read some of the rows can report
 * theirs through a Hadoop counter, however the table was split.
 */
public final class RowChecksum {
  private final CRC32 crc = new CRC32();
  private long sum;

  /** Adds a row that has just been read, and ends at this offset. */
  public void add(Row row, long endInFile) {
    int length = row.end() - row.start();
    crc.reset();
    crc.update(row.bytes(), row.start(), length);
    // An odd factor loses no bit of the CRC when the product overflows.
    sum += crc.getValue() * (2 * (endInFile - length) + 1);
  }

  public long value() {
    return sum;
  }
}
