package howdah.task;

import howdah.engine.pass.Scan;
import howdah.engine.value.Type;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Nulls;
import howdah.format.text.Names;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Where each of a table's columns lies in one of its segments. */
public final class Arrangement implements Serializable {
  private static final long serialVersionUID = 1;

  public static final int ABSENT = -1;

  private final int[] positions;
  private final Type[] types;
  private final int segmentWidth;

  public Arrangement(List<String> ofSegment, List<String> ofTable, List<Type> types) {
    Map<String, Integer> byKey = new HashMap<>();
    ofSegment.forEach(name -> byKey.put(Names.key(name), byKey.size()));
    positions =
        ofTable.stream().mapToInt(name -> byKey.getOrDefault(Names.key(name), ABSENT)).toArray();
    this.types = types.toArray(new Type[0]);
    segmentWidth = ofSegment.size();
  }

  /** The position in the segment of one of the table's columns, or {@link #ABSENT}. */
  public int positionOf(int column) {
    return positions[column];
  }

  /** Whether the segment has the table's columns, in their order. */
  public boolean changesNothing() {
    return segmentWidth == positions.length
        && IntStream.range(0, segmentWidth).allMatch(column -> positions[column] == column);
  }

  /** What a scan of the table needs of the segment. */
  public Scan ofSegment(Scan scan) {
    return scan.renumbered(
        column ->
            column == Scan.FOREIGN || positions[column] == ABSENT
                ? Scan.FOREIGN
                : positions[column]);
  }

  /** Some of the segment's rows, with the table's columns. */
  public Batch apply(Batch rows) {
    return new Batch(
        rows.size,
        positions.length,
        column ->
            positions[column] == ABSENT
                ? new Nulls(rows.size)
                : rows.column(positions[column]).as(types[column]));
  }
}
