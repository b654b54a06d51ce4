package howdah.format.parquet;

import howdah.engine.value.Decimal;
import howdah.format.columnar.ReaderMemory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/**
 * Parquet has no durations. Arrow stores them as plain integers, and gives their unit only in the
 * schema of its own that it adds to the footer.
 */
final class ArrowDurations {
  static final String KEY = "ARROW:schema";

  /** The continuation mark and the length that come before a message. */
  private static final int PREFIX_BYTES = 8;

  private final List<SchemaElement> leaves;
  private final Map<Integer, Integer> placesByLeaf = new HashMap<>();
  private int next;

  private ArrowDurations(List<SchemaElement> leaves) {
    this.leaves = leaves;
  }

  /**
   * Relabels each duration in Parquet's schema as a decimal number of seconds, and returns the
   * durations' positions among the leaves.
   */
  static Set<Integer> relabel(List<SchemaElement> schema, String arrowSchema) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(arrowSchema));
    // Before Arrow 0.15 a message had no continuation mark.
    int start = bytes.getInt(0) == -1 ? PREFIX_BYTES : PREFIX_BYTES / 2;
    ByteBuffer message = ByteBuffer.wrap(bytes.array(), start, bytes.limit() - start).slice();
    Schema arrow = (Schema) Message.getRootAsMessage(message).header(new Schema());
    ArrowDurations walk =
        new ArrowDurations(
            schema.stream().filter(SchemaElement::isSetType).collect(Collectors.toList()));
    for (int i = 0; i < arrow.fieldsLength(); i++) {
      walk.visit(arrow.fields(i), 0);
    }
    // A tool that rewrites a file may drop columns, and copy the footer's keys as they were.
    if (walk.next != walk.leaves.size()) {
      return Collections.emptySet();
    }
    walk.placesByLeaf.forEach(
        (leaf, places) ->
            walk.leaves
                .get(leaf)
                .setLogicalType(LogicalType.DECIMAL(new DecimalType(places, Decimal.LONG_DIGITS))));
    return walk.placesByLeaf.keySet();
  }

  /** Both schemas have the same leaves, in the same order. */
  private void visit(Field field, int depth) throws IOException {
    if (depth > ReaderMemory.MOST_DEPTH) {
      throw new IOException("Arrow's schema is nested too deeply");
    }
    for (int i = 0; i < field.childrenLength() && next <= leaves.size(); i++) {
      visit(field.children(i), depth + 1);
    }
    if (field.childrenLength() == 0
        && ++next <= leaves.size()
        && field.typeType() == org.apache.arrow.flatbuf.Type.Duration) {
      SchemaElement leaf = leaves.get(next - 1);
      if (leaf.type == org.apache.parquet.format.Type.INT64 && !leaf.isSetConverted_type()) {
        // The units are numbered from seconds to nanoseconds.
        placesByLeaf.put(next - 1, 3 * ((Duration) field.type(new Duration())).unit());
      }
    }
  }
}
