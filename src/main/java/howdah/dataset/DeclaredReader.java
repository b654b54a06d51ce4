package howdah.dataset;

import static java.util.Objects.requireNonNull;

import howdah.engine.value.Value;
import howdah.error.HowdahException;
import howdah.format.columnar.SchemaField;
import howdah.format.file.OpenFile;
import howdah.format.hive.TextLines;
import howdah.format.hive.TextOptions;
import howdah.format.row.Row;
import howdah.format.scan.ColumnarFormat;
import howdah.format.scan.DeclaredFile;
import howdah.hadoop.Hdfs;
import howdah.read.Conversion;
import howdah.read.Reading;
import howdah.read.input.Applicability;
import howdah.read.input.FileFormat;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadOptions;
import howdah.storage.Column;
import howdah.storage.Concatenation;
import howdah.storage.ManifestEntry;
import howdah.storage.RowCursor;
import howdah.storage.StoredTable;
import howdah.storage.TableReaders;
import howdah.text.Ids;
import howdah.work.FileThreads;
import howdah.work.Lease;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.roaringbitmap.RoaringBitmap;

/**
 * Reads a dataset whose columns a table in the warehouse declares. All that is left to learn of
 * each file is its row groups, from its footer or by counting its lines. Those of files that the
 * table's last reading had are not learned again.
 */
final class DeclaredReader {
  private static final int THREADS_FOR_TEXT = 2;

  /** How many times its size a compressed file may unpack to. */
  private static final int MOST_PACKING = 1000;

  private final Dataset dataset;
  private final SchemaField schema;
  private final ReadLimits limits;
  private final ConvertedFiles output;
  private final Progress progress;
  private final Hdfs hdfs;
  private final FooterReader footers;
  private final AtomicLong textRead = new AtomicLong();

  /** The row groups of files, as they are spelled, by {@link #keyOf}. */
  private final Map<String, String> known = new HashMap<>();

  private long rowCount;
  private long bytes;
  private long filesDone;

  DeclaredReader(
      Dataset dataset,
      SchemaField schema,
      ReadLimits limits,
      ConvertedFiles output,
      Progress progress,
      Hdfs hdfs) {
    this.dataset = dataset;
    this.schema = schema;
    this.limits = limits;
    this.output = output;
    this.progress = progress;
    this.hdfs = hdfs;
    footers = new FooterReader(limits);
  }

  /** Takes in the index that an earlier reading wrote. */
  void recall(RowCursor index) {
    Value cell = new Value();
    for (Row row = index.next(); row != null; row = index.next()) {
      known.put(row.read(0, cell).text(), row.read(1, cell).text());
    }
  }

  Dataset.Contents read(List<ManifestEntry> entries) {
    ReadOptions options = dataset.options.with(FileFormat.PARQUET);
    Applicability.check(options, FileFormat.PARQUET);
    if (dataset.options.format() != null) {
      throw HowdahException.invalid(
          "format", "the table's metadata gives the format of its files. Leave it out.");
    }
    List<Column> columns = WarehouseFiles.columnsOf(schema);
    writeManifest(entries);
    boolean hasOrc = entries.stream().anyMatch(entry -> formatOf(entry) == DeclaredFile.Format.ORC);
    String fingerprint = Ids.hash(requireNonNull(dataset.found).files().fingerprint(), schema);
    StoredTable manifest = output.rows();
    StoredTable rows =
        new StoredTable(
            manifest.storage(),
            columns,
            fingerprint,
            rowCount,
            0,
            null,
            List.of(),
            null,
            new StoredTable.InPlace(
                hasOrc ? ColumnarFormat.ORC : ColumnarFormat.PARQUET,
                columns.size(),
                bytes,
                manifest,
                List.of(),
                true,
                schema));
    return new Dataset.Contents(
        rows,
        output.rejects(fingerprint),
        Collections.nCopies(columns.size(), null),
        entries.stream()
            .limit(Conversion.FILES_SHOWN)
            .map(
                entry ->
                    Reading.of(
                        options.with(FileFormat.valueOf(formatOf(entry).name())), null, null))
            .toList(),
        null,
        dataset.precedent == null ? null : after(dataset.precedent, rows));
  }

  private Precedent after(Precedent before, StoredTable rows) {
    if (before.folder() != null) {
      return new Precedent(
          before.reading(),
          rows.columns(),
          new Precedent.Folder(
              new Concatenation(dataset.owner, rows.columns(), rows.fingerprint(), List.of(rows)),
              output.index()));
    }
    ColumnFit fit = new ColumnFit(before.columns(), rows.columns());
    if (!fit.misfits().isEmpty()) {
      throw HowdahException.invalid("path", fit.misfits().get(0).explain("the files"));
    }
    return new Precedent(before.reading(), fit.columns(), null);
  }

  private void writeManifest(List<ManifestEntry> entries) {
    long largestText =
        entries.stream()
            .filter(entry -> formatOf(entry) == DeclaredFile.Format.TEXT)
            .mapToLong(entry -> entry.file().length)
            .max()
            .orElse(0);
    limits.memory().expectRowsOf(Math.min(limits.lineBytes(), MOST_PACKING * largestText));
    try (FileThreads threads =
        largestText > 0 ? new FileThreads(THREADS_FOR_TEXT) : new FileThreads()) {
      threads.forEach(
          entries,
          this::groupsOf,
          (entry, all) -> {
            List<ManifestEntry.RowGroup> groups = withoutDeleted(entry, all);
            output.writeManifestRow(
                new ManifestEntry(
                        entry.file(), groups, entry.partition(), List.of(), entry.declared())
                    .toRow(hdfs));
            output.writeIndexRow(List.of(keyOf(entry), ManifestEntry.RowGroup.spellAll(all)));
            rowCount += groups.stream().mapToLong(ManifestEntry.RowGroup::rows).sum();
            bytes +=
                TableReaders.OPENING_BYTES
                    + groups.stream().mapToLong(ManifestEntry.RowGroup::bytes).sum();
            progress.show((double) ++filesDone / entries.size());
          });
    }
  }

  private static DeclaredFile.Format formatOf(ManifestEntry entry) {
    return requireNonNull(entry.declared()).format;
  }

  private static String keyOf(ManifestEntry entry) {
    return Ids.hash(
        FileIndex.keyOf(entry.file()), formatOf(entry), requireNonNull(entry.declared()).options);
  }

  private List<ManifestEntry.RowGroup> groupsOf(ManifestEntry entry) throws IOException {
    progress.check();
    String spelled = known.get(keyOf(entry));
    if (spelled != null) {
      return ManifestEntry.RowGroup.parseAll(spelled);
    }
    try (OpenFile opened = entry.file().open(hdfs.call(files -> files))) {
      return formatOf(entry) == DeclaredFile.Format.TEXT
          ? countLines(opened, new TextOptions(requireNonNull(entry.declared()).options))
          : FileIndex.Described.of(footers.read(formatOf(entry).columnar(), opened)).groups();
    }
  }

  private List<ManifestEntry.RowGroup> countLines(OpenFile opened, TextOptions options)
      throws IOException {
    List<ManifestEntry.RowGroup> groups = new ArrayList<>();
    try (TextLines lines = new TextLines(opened, options, 0, limits.lineBytes())) {
      lines.count(
          (rows, length) -> groups.add(new ManifestEntry.RowGroup(rows, length)),
          more -> {
            progress.check();
            if (textRead.addAndGet(more) > limits.bytes()) {
              throw limits.tooLarge();
            }
          });
      return groups;
    } catch (HowdahException | Lease.LostException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw opened.explain(e, TextLines.DAMAGED);
    }
  }

  private static List<ManifestEntry.RowGroup> withoutDeleted(
      ManifestEntry entry, List<ManifestEntry.RowGroup> groups) throws IOException {
    RoaringBitmap deleted = requireNonNull(entry.declared()).deletedRows();
    if (deleted.isEmpty()) {
      return groups;
    }
    List<ManifestEntry.RowGroup> live = new ArrayList<>();
    long first = 0;
    for (ManifestEntry.RowGroup group : groups) {
      live.add(
          new ManifestEntry.RowGroup(
              group.rows() - deleted.rangeCardinality(first, first + group.rows()), group.bytes()));
      first += group.rows();
    }
    if (first > Integer.MAX_VALUE) {
      throw entry
          .file()
          .overLimit(
              "is over the limit of " + Integer.MAX_VALUE + " rows for a file with deleted rows.");
    } else if (Integer.toUnsignedLong(deleted.last()) >= first) {
      throw entry
          .file()
          .unreadable("lacks rows that its table's metadata says were deleted from it.");
    }
    return live;
  }
}
