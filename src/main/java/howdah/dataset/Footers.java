package howdah.dataset;

import howdah.error.Messages;
import howdah.format.file.DataFile;
import howdah.format.scan.ColumnarFormat;
import howdah.format.scan.ColumnarTable;
import howdah.format.text.Names;
import howdah.read.Conversion;
import howdah.read.Partitions;
import howdah.read.Reading;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadOptions;
import howdah.storage.ManifestEntry;
import howdah.storage.PartitionFolders;
import howdah.storage.TableReaders;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one table of Parquet or ORC files, reading only their footers. */
final class Footers {

  private final ColumnarFormat format;
  private final Partitions partitions;

  private final MergedColumns columns;

  /** ORC columns called {@code _col0} and so on. {@link #conclude} names them by position. */
  private final MergedColumns unnamed;

  private final List<Long> rowCounts = new ArrayList<>();

  /** The longest list of field names that any file has so far. */
  private List<String> fields = List.of();

  private @Nullable DataFile firstReorderedFile;
  private long bytes;

  Footers(ColumnarFormat format, Partitions partitions, ReadLimits limits) {
    this.format = format;
    this.partitions = partitions;

    columns = new MergedColumns(limits);
    unnamed = new MergedColumns(limits);
  }

  /** Adds a file. If a key=value folder gives a column too, it wins, as in Hive and Spark. */
  ManifestEntry add(InputFile file, FileIndex.Described footer) {
    FileSchema schema = footer.schema();
    boolean isUnnamed = ColumnarTable.areUnnamed(format, schema.names());
    if (!isUnnamed) {
      noteOrder(schema.fields(), file.data());
    }
    List<Integer> keysInFile = new ArrayList<>();
    for (int i = 0; i < schema.names().size(); i++) {
      String name = schema.names().get(i);
      MergedColumns.Merged column =
          new MergedColumns.Merged(
              name,
              schema.types().get(i),
              schema.durations().get(i),
              file.data(),
              Stream.ofNullable(schema.values().get(i)).mapToLong(Long::longValue).findFirst());
      if (!partitions.has(name)) {
        (isUnnamed ? unnamed : columns).add(column);
      } else if (!column.isEmpty() && !PartitionFolders.hasKey(file.folders(), name)) {
        keysInFile.add(partitions.takeFromFile(name, column.type(), file.data().name));
      }
    }

    rowCounts.add(footer.groups().stream().mapToLong(ManifestEntry.RowGroup::rows).sum());
    bytes +=
        TableReaders.OPENING_BYTES
            + footer.groups().stream().mapToLong(ManifestEntry.RowGroup::bytes).sum();
    return new ManifestEntry(
        file.data(), footer.groups(), partitions.cellsOf(file.folders()), keysInFile, null);
  }

  private void noteOrder(List<String> next, DataFile file) {
    for (int i = 0;
        i < Math.min(fields.size(), next.size())
            && firstReorderedFile == null
            && format == ColumnarFormat.ORC;
        i++) {
      firstReorderedFile = Names.key(fields.get(i)).equals(Names.key(next.get(i))) ? null : file;
    }
    fields = next.size() > fields.size() ? next : fields;
  }

  /** The names that {@link #unnamed} columns take by position. Empty if no column is unnamed. */
  List<String> fieldsOfUnnamed() {
    if (unnamed.all().isEmpty()) {
      return List.of();
    } else if (firstReorderedFile != null) {
      throw firstReorderedFile.unreadable(
          "names its columns differently from the files before it, so those of %s, which has no names, cannot be matched by position. Make a dataset of each kind of file."
              .formatted(Messages.fileName(unnamed.all().iterator().next().file().name)));
    }
    return fields;
  }

  /** Roughly what all the rows take as text. */
  long bytes() {
    return bytes;
  }

  Conversion conclude(ReadOptions options) {
    long rows = rowCounts.stream().mapToLong(Long::longValue).sum();
    List<@Nullable Long> nullCounts = new ArrayList<>();
    unnamed.all().stream()
        .map(column -> column.named(ColumnarTable.byPosition(column.name(), fieldsOfUnnamed())))
        .filter(column -> !partitions.has(column.name()))
        .forEach(columns::add);
    columns
        .all()
        .forEach(
            column ->
                nullCounts.add(
                    column.values().isPresent() ? rows - column.values().getAsLong() : null));
    return new Conversion(
        columns.all().stream().map(MergedColumns.Merged::column).toList(),
        nullCounts,
        Collections.nCopies(
            Math.min(rowCounts.size(), Conversion.FILES_SHOWN), Reading.of(options, null, null)),
        rowCounts,
        0);
  }
}
