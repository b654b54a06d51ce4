package howdah.format.parquet;

import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Texts;
import howdah.engine.vector.Vector;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** The least and the greatest value of a column chunk, by which readers can rule it out. */
final class ChunkBounds {
  /** A longer string would be in the footer twice for each row group. */
  private static final int LONGEST = 256;

  private final ChunkWriter.Leaf leaf;
  private boolean areKnown;
  private @Nullable Vector least;
  private @Nullable Vector greatest;

  ChunkBounds(ChunkWriter.Leaf leaf) {
    this.leaf = leaf;
    areKnown = leaf.keepsOrder();
  }

  /** There is at least one value, and none is null. */
  void add(Vector values) {
    if (!areKnown) {
      return;
    }
    int low = 0;
    int high = 0;
    if (values instanceof Longs) {
      low = ((Longs) values).least();
      high = ((Longs) values).greatest();
    } else {
      for (int row = 1; row < values.size; row++) {
        low = values.compare(row, values, low) < 0 ? row : low;
        high = values.compare(row, values, high) > 0 ? row : high;
      }
    }
    areKnown = Math.max(values.bytesAt(low), values.bytesAt(high)) <= LONGEST;
    if (areKnown && (least == null || values.compare(low, least, 0) < 0)) {
      least = Vector.of(values.type, values.get(low, new Value()));
    }
    if (areKnown && (greatest == null || values.compare(high, greatest, 0) > 0)) {
      greatest = Vector.of(values.type, values.get(high, new Value()));
    }
  }

  Statistics statistics() {
    Statistics statistics = new Statistics();
    return areKnown && least != null && greatest != null
        ? statistics.setMin_value(bytesOf(least)).setMax_value(bytesOf(greatest))
        : statistics;
  }

  /** A bound is plain, but has no length before it. */
  private byte[] bytesOf(Vector bound) {
    Vector raw = leaf.encode(bound);
    return (raw instanceof Texts
            ? new Bytes().append(raw.get(0, new Value()))
            : Plain.write(raw, leaf.stored(), new Bytes()))
        .toArray();
  }
}
