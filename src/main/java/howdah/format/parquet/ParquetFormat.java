package howdah.format.parquet;

import howdah.engine.row.Row;
import howdah.engine.value.Value;
import howdah.format.file.PartFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Parquet with Snappy, in the types that Hive, Spark and DuckDB all read. */
public final class ParquetFormat implements PartFormat {
  private static final long serialVersionUID = 1;

  /** A long string would otherwise be in the footer twice for each row group. */
  private static final int LONGEST_STATISTIC = 256;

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
    ParquetWriter<Row> writer =
        new Builder(new StreamFile(out))
            .withConf(new PlainParquetConfiguration())
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .withCodecFactory(new Snappy())
            .withRowGroupSize(memory / 2)
            // Each column has a page and a dictionary in hand, and rows may suddenly be long.
            .withPageSize((int) Math.max(4 << 10, Math.min(1 << 20, memory / 4 / fields.size())))
            .withDictionaryPageSize(
                (int) Math.max(4 << 10, Math.min(1 << 20, memory / 16 / fields.size())))
            .withMinRowCountForPageSizeCheck(1)
            .withMaxRowCountForPageSizeCheck(100)
            .withStatisticsTruncateLength(LONGEST_STATISTIC)
            .build();
    return new Encoder() {
      @Override
      public void write(Row row) throws IOException {
        writer.write(row);
      }

      @Override
      public void finish() throws IOException {
        writer.close();
      }
    };
  }

  private final class Builder extends ParquetWriter.Builder<Row, Builder> {
    Builder(OutputFile file) {
      super(file);
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    protected WriteSupport<Row> getWriteSupport(ParquetConfiguration unused) {
      return new Records();
    }

    @Override
    @SuppressWarnings("deprecation") // It is abstract.
    protected WriteSupport<Row> getWriteSupport(Configuration unused) {
      return new Records();
    }
  }

  private final class Records extends WriteSupport<Row> {
    private final Value cell = new Value();
    private @Nullable RecordConsumer consumer;

    @Override
    public WriteContext init(ParquetConfiguration unused) {
      return new WriteContext(
          new MessageType(
              "result",
              fields.stream()
                  .map(field -> field.stored.stored(field.name))
                  .toArray(PrimitiveType[]::new)),
          footerKeys());
    }

    @Override
    @SuppressWarnings("deprecation") // It is abstract.
    public WriteContext init(Configuration unused) {
      return init(new PlainParquetConfiguration());
    }

    @Override
    public void prepareForWrite(RecordConsumer next) {
      consumer = next;
    }

    @Override
    public void write(Row row) {
      RecordConsumer out = Objects.requireNonNull(consumer);
      for (FolderColumn column : leftOut) {
        column.check(row, cell);
      }
      out.startMessage();
      for (int i = 0; i < fields.size(); i++) {
        if (!row.read(fields.get(i).column, cell).isNull()) {
          out.startField(fields.get(i).name, i);
          fields.get(i).write(cell, out);
          out.endField(fields.get(i).name, i);
        }
      }
      out.endMessage();
    }
  }
}
