package howdah.engine.vector;

import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What some batches would take as one. That is more than their sum if a column's numbers fit longs
 * in each batch, but at no one scale in all.
 */
public final class GatheredSize {
  /** A {@link BigDecimal} whose digits fit a long, and the reference to it. */
  private static final int BYTES_PER_BIG_NUMBER = 48;

  private static final double BITS_PER_DIGIT = Math.log(10) / Math.log(2);

  private Column[] columns = {};
  private long rows;

  private static final class Column {
    long bytes;
    int leastScale = Integer.MAX_VALUE;
    int greatestScale;
    double bitsBeforePoint;
    boolean isBig;
  }

  public void add(Batch batch) {
    widenTo(batch.width());
    rows += batch.size;
    for (int index = 0; index < batch.width(); index++) {
      Vector cells = batch.column(index);
      Column column = columns[index];
      column.bytes += cells.bytes();
      column.isBig |= cells instanceof BigNumbers;
      if (cells instanceof Longs) {
        Longs numbers = (Longs) cells;
        addScales(
            column, numbers.scale, numbers.scale, numbers.bits() - BITS_PER_DIGIT * numbers.scale);
      }
    }
  }

  public void add(GatheredSize other) {
    widenTo(other.columns.length);
    rows += other.rows;
    for (int index = 0; index < other.columns.length; index++) {
      Column more = other.columns[index];
      columns[index].bytes += more.bytes;
      columns[index].isBig |= more.isBig;
      addScales(columns[index], more.leastScale, more.greatestScale, more.bitsBeforePoint);
    }
  }

  private void widenTo(int width) {
    if (columns.length < width) {
      columns = Stream.generate(Column::new).limit(width).toArray(Column[]::new);
    }
  }

  private static void addScales(Column column, int least, int greatest, double bitsBeforePoint) {
    column.leastScale = Math.min(column.leastScale, least);
    column.greatestScale = Math.max(column.greatestScale, greatest);
    column.bitsBeforePoint = Math.max(column.bitsBeforePoint, bitsBeforePoint);
  }

  public long bytes() {
    return IntStream.range(0, columns.length).mapToLong(this::bytesOf).sum();
  }

  public int width() {
    return columns.length;
  }

  public long bytesOf(int index) {
    Column column = columns[index];
    boolean outgrowsLongs =
        column.leastScale < column.greatestScale
            && column.bitsBeforePoint + BITS_PER_DIGIT * column.greatestScale > Long.SIZE - 1;
    return column.isBig || outgrowsLongs
        ? Math.max(column.bytes, BYTES_PER_BIG_NUMBER * rows)
        : column.bytes;
  }
}
