package howdah.format.parquet;

import howdah.engine.vector.Batch;
import howdah.format.file.PartFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Parquet with Snappy, in the types that Hive, Spark and DuckDB all read. */
public final class ParquetFormat implements PartFormat {
  private static final long serialVersionUID = 1;

  private final List<ParquetField> fields;
  private final List<FolderColumn> leftOut;

  public ParquetFormat(List<ParquetField> fields, List<FolderColumn> leftOut) {
    this.fields = new ArrayList<>(fields);
    this.leftOut = new ArrayList<>(leftOut);
  }

  /** Without these keys Hive would read dates as Julian, and {@code INT96} in its own zone. */
  private Map<String, String> footerKeys() {
    Map<String, String> keys = new TreeMap<>();
    keys.put(ParquetWriterHints.HIVE_PROLEPTIC, "true");
    keys.put(ParquetWriterHints.HIVE_ZONE, "UTC");
    fields.stream()
        .filter(field -> field.stored.kind == ParquetType.Kind.INT96 && field.stored.isInstant)
        .forEach(field -> keys.put(ParquetWriterHints.INSTANT + field.name, "true"));
    return keys;
  }

  @Override
  public Encoder open(OutputStream out, long memory) throws IOException {
    ParquetOutput file = new ParquetOutput(out, false, fields.size(), memory / 2);
    return new Encoder() {
      private final List<ChunkWriter> chunks = new ArrayList<>();
      private long rows;

      @Override
      public void write(Batch batch) throws IOException {
        batch.cut(Batch.MOST_BYTES, this::add);
      }

      private void add(Batch batch) throws IOException {
        leftOut.forEach(column -> column.check(batch));
        if (chunks.isEmpty()) {
          fields.forEach(field -> chunks.add(new ChunkWriter(field, file)));
        }
        for (int i = 0; i < fields.size(); i++) {
          chunks.get(i).add(batch.column(fields.get(i).column));
        }
        rows += batch.size;
        if (file.isFull(chunks, rows)) {
          endGroup();
        }
      }

      private void endGroup() throws IOException {
        file.writeGroup(chunks, rows);
        chunks.clear();
        rows = 0;
      }

      @Override
      public void finish() throws IOException {
        if (rows > 0) {
          endGroup();
        }
        file.finish("result", fields, footerKeys());
      }
    };
  }
}
