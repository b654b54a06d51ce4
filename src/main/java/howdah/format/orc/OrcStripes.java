package howdah.format.orc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import howdah.engine.value.Type;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Vector;
import howdah.format.columnar.ColumnarFile;
import howdah.format.columnar.FieldKind;
import howdah.format.columnar.NoValueException;
import howdah.format.columnar.ReaderMemory;
import howdah.format.columnar.SchemaField;
import howdah.format.columnar.ValueRange;
import howdah.format.file.DataFile;
import howdah.format.file.OpenFile;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;
import org.apache.orc.impl.RecordReaderImpl;
import org.apache.orc.impl.SchemaEvolution;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.util.StreamWrapperFileSystem;
import org.jspecify.annotations.Nullable;

/** An ORC file. The library holds the chosen columns of one stripe, as they are stored. */
public final class OrcStripes implements ColumnarFile {
  private static final String ICEBERG_ID = "iceberg.id";

  private static final int MOST_BLOCK_BYTES = 1 << 23;
  private static final int MOST_BATCH_ROWS = Batch.MOST_ROWS;

  /** Footers are compressed. An ordinary file's footer grows by at most this factor. */
  private static final int FOOTER_GROWTH = 4;

  /** Roughly how many bytes of the chosen columns are unpacked at a time. */
  private static final int BATCH_BYTES = 4 << 20;

  private static final int BYTES_PER_VALUE = 16;

  private final OpenFile opened;
  private final ReaderMemory memory;
  private final Reader reader;
  private final List<String> names = new ArrayList<>();

  /** For each column, the position of each field on the way to it from the root. */
  private final List<int[]> paths = new ArrayList<>();

  private final List<TypeDescription> columns = new ArrayList<>();
  private @Nullable List<StripeStatistics> statistics;

  public OrcStripes(OpenFile opened, ReaderMemory memory) throws IOException {
    this.opened = opened;
    this.memory = memory;
    checkTail();
    // The library closes what it opens, and the OpenFile must outlive each stripe's reader.
    FSDataInputStream kept =
        new FSDataInputStream(opened) {
          @Override
          public void close() {}
        };
    // The library only looks its own settings up, and loading Hadoop's defaults would take long.
    Configuration settings = new Configuration(false);
    Path path = new Path("/file");
    long length = opened.file().length;
    OrcFile.ReaderOptions options =
        OrcFile.readerOptions(settings)
            .filesystem(new StreamWrapperFileSystem(kept, path, length, settings))
            .maxLength(length)
            .useUTCTimestamp(true);
    reader = OrcFile.createReader(path, options);
    // A file that does not name its calendar has Julian dates only if ORC's Java writer made it.
    OrcConf.PROLEPTIC_GREGORIAN_DEFAULT.setBoolean(
        settings,
        reader.getWriterVersion().getWriterImplementation()
            != OrcFile.WriterImplementation.ORC_JAVA);
    TypeDescription root = reader.getSchema();
    // Iceberg writes Gregorian days whatever calendar the footer names.
    boolean isOfIceberg =
        root.getCategory() == TypeDescription.Category.STRUCT
            && root.getChildren().stream()
                .anyMatch(field -> field.getAttributeValue(ICEBERG_ID) != null);
    options.convertToProlepticGregorian(!isOfIceberg || reader.writerUsedProlepticGregorian());
    if (SchemaEvolution.checkAcidSchema(root)) {
      throw opened
          .file()
          .unreadable(
              "belongs to a transactional Hive table, whose files hold changes and not rows. Copy the table to a plain one first.");
    } else if (reader.getColumnEncryptionKeys().length > 0) {
      throw opened.file().unreadable("is encrypted, which Howdah cannot read.");
    }
    flatten(root, root.getCategory() == Category.STRUCT ? "" : "value", new int[0]);
  }

  /** The library would take memory for whatever sizes the file's last bytes claim. */
  private void checkTail() throws IOException {
    DataFile file = opened.file();
    if (file.length < 4 || !new String(opened.bytesAt(0, 3), ISO_8859_1).equals(OrcFile.MAGIC)) {
      throw ColumnarFile.wrongMagic(file, "ORC");
    }
    int size = opened.bytesAt(file.length - 1, 1)[0] & 0xFF;
    OrcProto.PostScript tail =
        OrcProto.PostScript.parseFrom(opened.bytesAt(file.length - 1 - size, size));
    long footer = tail.getFooterLength() + tail.getMetadataLength();
    if (footer <= 0 || footer > file.length || tail.getCompressionBlockSize() > MOST_BLOCK_BYTES) {
      throw new IOException("The postscript does not fit the file");
    }
    memory.takeFooter(file, FOOTER_GROWTH * footer, false);
  }

  private void flatten(TypeDescription type, String name, int[] path) {
    ReaderMemory.checkDepth(opened.file(), path.length);
    if (type.getCategory() != Category.STRUCT) {
      names.add(name);
      paths.add(path);
      columns.add(type);
      return;
    }
    for (int i = 0; i < type.getChildren().size(); i++) {
      String field = type.getFieldNames().get(i);
      flatten(
          type.getChildren().get(i),
          path.length == 0 ? field : name + "." + field,
          ArrayUtils.add(path, i));
    }
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public List<String> fields() {
    return reader.getSchema().getCategory() == Category.STRUCT
        ? reader.getSchema().getFieldNames()
        : names;
  }

  @Override
  public List<Type> types() {
    return columns.stream().map(OrcValues::typeOf).collect(Collectors.toList());
  }

  @Override
  public SchemaField schema() {
    return fieldOf("", reader.getSchema());
  }

  private static SchemaField fieldOf(String name, TypeDescription type) {
    FieldKind kind =
        type.getCategory().isPrimitive() || type.getCategory() == Category.UNION
            ? FieldKind.of(OrcValues.typeOf(type), type.getCategory() == Category.FLOAT)
            : FieldKind.valueOf(type.getCategory().name());
    List<SchemaField> children = new ArrayList<>();
    for (int i = 0; kind.hasChildren() && i < type.getChildren().size(); i++) {
      children.add(
          fieldOf(
              kind == FieldKind.STRUCT ? type.getFieldNames().get(i) : "",
              type.getChildren().get(i)));
    }
    return SchemaField.of(name, kind, children)
        .storedAs(
            NumberUtils.toInt(type.getAttributeValue(ICEBERG_ID), SchemaField.NO_ID),
            Collections.emptyList());
  }

  @Override
  public int groups() {
    return reader.getStripes().size();
  }

  @Override
  public long rows(int group) {
    return reader.getStripes().get(group).getNumberOfRows();
  }

  @Override
  public long bytes(int group) {
    return (long)
        ((double) reader.getRawDataSize()
            / 2
            * (double) rows(group)
            / (double) Math.max(1, reader.getNumberOfRows()));
  }

  /** A NaN is null here, but no footer counts it as one. */
  @Override
  public OptionalLong nulls(int column) {
    int id = columns.get(column).getId();
    List<OrcProto.ColumnStatistics> all = reader.getOrcProtoFileStatistics();
    return (id >= all.size()
            || !all.get(id).hasNumberOfValues()
            || all.get(id).hasDoubleStatistics())
        ? OptionalLong.empty()
        : OptionalLong.of(reader.getNumberOfRows() - all.get(id).getNumberOfValues());
  }

  /** Writers before Hive 0.14 got their statistics wrong, and those of a char count its padding. */
  @Override
  public ValueRange range(int group, int column) throws IOException {
    OrcFile.WriterVersion version = reader.getWriterVersion();
    ColumnStatistics[] stripe = statisticsOf(group);
    TypeDescription type = columns.get(column);
    return (type.getId() >= stripe.length
            || !version.includes(OrcFile.WriterVersion.HIVE_8732)
            || type.getCategory() == Category.CHAR)
        ? ValueRange.UNKNOWN
        : OrcValues.range(stripe[type.getId()], rows(group), version);
  }

  private ColumnStatistics[] statisticsOf(int group) throws IOException {
    if (statistics == null) {
      statistics = reader.getStripeStatistics();
    }
    return group < statistics.size()
        ? statistics.get(group).getColumnStatistics()
        : new ColumnStatistics[0];
  }

  @Override
  public GroupReader read(int group, int[] chosen, long firstRow) throws IOException {
    StripeInformation stripe = reader.getStripes().get(group);
    if (stripe.getLength() < 0 || stripe.getLength() > opened.file().length) {
      throw new IOException("A stripe is longer than its file");
    }
    boolean[] included = new boolean[reader.getSchema().getMaximumId() + 1];
    included[0] = true;
    for (int column : chosen) {
      TypeDescription type = columns.get(column);
      Arrays.fill(included, type.getId(), type.getMaximumId() + 1, true);
      for (TypeDescription above = type.getParent(); above != null; above = above.getParent()) {
        included[above.getId()] = true;
      }
      // Each of a column's streams has a block in hand.
      memory.take(3L * Math.min(reader.getCompressionSize(), bytes(group)));
    }
    memory.take(stripe.getLength());
    RecordReader records =
        reader.rows(
            reader.options().include(included).range(stripe.getOffset(), 1).useZeroCopy(false));
    Batches batches =
        new Batches(records, chosen, reserveBatch(group, included, (RecordReaderImpl) records));
    for (long left = firstRow; left > 0; ) {
      left -= batches.next((int) Math.min(left, Batch.MOST_ROWS)).size;
    }
    return batches;
  }

  /**
   * Takes memory for the dictionaries, which the library unpacks whole, and for a batch of rows of
   * the stripe's average size. Returns how many rows that is.
   */
  private int reserveBatch(int group, boolean[] included, RecordReaderImpl records)
      throws IOException {
    ColumnStatistics[] stripe = statisticsOf(group);
    List<OrcProto.ColumnEncoding> encodings =
        records.readStripeFooter(reader.getStripes().get(group)).getColumnsList();
    double unpacked = 0;
    for (int id = 0; id < Math.min(stripe.length, encodings.size()); id++) {
      if (included[id]) {
        double values = Math.max(1, (double) stripe[id].getNumberOfValues());
        double bytes = BYTES_PER_VALUE * values + (double) OrcValues.textBytes(stripe[id]);
        memory.take((long) (bytes / values * encodings.get(id).getDictionarySize()));
        unpacked += bytes;
      }
    }
    double rowBytes = Math.max(1, unpacked / (double) Math.max(1, rows(group)));
    int batchRows = (int) Math.max(1, Math.min(MOST_BATCH_ROWS, BATCH_BYTES / rowBytes));
    memory.take((long) (2 * batchRows * rowBytes));
    return batchRows;
  }

  private final class Batches implements GroupReader {
    private final RecordReader records;
    private final int[] chosen;
    private final VectorizedRowBatch batch;
    private final OrcValues values = new OrcValues(memory.rowBytes);
    private int nextRow;

    Batches(RecordReader records, int[] chosen, int batchRows) {
      batch =
          reader
              .getSchema()
              .createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, batchRows);
      this.records = records;
      this.chosen = chosen;
    }

    @Override
    public Batch next(int mostRows) throws IOException {
      if (nextRow == batch.size) {
        nextRow = 0;
        if (!records.nextBatch(batch)) {
          throw new EOFException("A stripe has fewer rows than the footer says");
        }
      }
      int from = nextRow;
      int size = Math.min(mostRows, batch.size - from);
      nextRow += size;
      return new Batch(size, chosen.length, i -> read(chosen[i], from, from + size));
    }

    private Vector read(int column, int from, int to) {
      int[] path = paths.get(column);
      List<ColumnVector> way =
          new ArrayList<>(Collections.singleton(batch.cols[path.length == 0 ? 0 : path[0]]));
      for (int depth = 1; depth < path.length; depth++) {
        way.add(((StructColumnVector) way.get(depth - 1)).fields[path[depth]]);
      }
      try {
        return values.read(columns.get(column), way, from, to);
      } catch (NoValueException e) {
        throw e.inColumn(column);
      }
    }

    @Override
    public void close() throws IOException {
      records.close();
    }
  }
}
