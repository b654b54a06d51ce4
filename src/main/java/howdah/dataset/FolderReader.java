package howdah.dataset;

import static java.util.Objects.requireNonNull;

import howdah.format.file.DataFile;
import howdah.format.scan.Footer;
import howdah.read.Tasks;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadingMemory;
import howdah.storage.Concatenation;
import howdah.storage.RowCursor;
import howdah.storage.StoredParts;
import howdah.storage.StoredTable;
import howdah.text.Ids;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the next version of a followed folder, and opens only the files that are new or have
 * changed. Parquet and ORC get a new manifest, of known footers and new ones. Rows of other formats
 * are cut from the last version and from one conversion of the new files, and put in the order of
 * their files.
 */
final class FolderReader implements DatasetReader.KnownFooters {
  /** A version that would be cut into more stretches than this is converted afresh. */
  private static final int MOST_CUTS = 1000;

  private final DatasetReader reader;
  private final ConvertedFiles output;
  private final StoredParts parts;
  private final Precedent precedent;
  private final Precedent.Folder last;
  private final FileIndex known;
  private final Map<String, FileIndex.Described> footers = new ConcurrentHashMap<>();
  private final Map<FileSchema, FileSchema> schemas = new ConcurrentHashMap<>();

  FolderReader(
      DatasetReader reader,
      ConvertedFiles output,
      StoredParts parts,
      Precedent precedent,
      ReadLimits limits) {
    this.reader = reader;
    this.output = output;
    this.parts = parts;
    this.precedent = precedent;
    last = requireNonNull(precedent.folder());
    StoredTable index = last.index();
    if (index == null) {
      known = new FileIndex();
    } else {
      limits
          .memory()
          .expect(
              ReadingMemory.Use.INDEX,
              index.readingMemory() + DatasetReader.BYTES_PER_FILE * index.rowCount());
      try (RowCursor rows = parts.read(index, 0)) {
        known = FileIndex.read(rows);
      }
    }
  }

  /** {@code listed} has all of the folder's files. */
  Dataset.Contents read(List<InputFile> listed, LongFunction<Optional<Tasks>> tasksFor)
      throws IOException {
    boolean keepsFiles = listed.stream().anyMatch(this::isKnown);
    long cuts =
        IntStream.range(1, listed.size())
            .filter(
                i ->
                    !liesBeside(
                        known.find(listed.get(i - 1).data()), known.find(listed.get(i).data())))
            .count();
    // Footers give their own columns, and a folder whose files are all new starts afresh.
    boolean keepsColumns = keepsFiles && !last.rows().readsInPlace();
    boolean keepsRows = keepsColumns && cuts <= MOST_CUTS;
    List<InputFile> toRead = listed.stream().filter(file -> !(keepsRows && isKnown(file))).toList();
    List<InputFile> files =
        reader.unpack(
            toRead, keepsFiles ? requireNonNull(precedent.reading().options()).format() : null);

    DatasetReader.Read read =
        keepsRows && files.isEmpty()
            ? reader.nothing(precedent)
            : reader.read(
                listed,
                files,
                keepsColumns ? precedent : new Precedent(precedent.reading(), List.of(), last),
                this,
                tasksFor);
    long[] newRows = new long[listed.size()];
    IntStream.range(0, files.size())
        .forEach(i -> newRows[files.get(i).original()] += read.rowCounts().get(i));

    Precedent next = requireNonNull(read.contents().next());
    StoredTable rows = read.contents().rows();
    Concatenation version =
        new Concatenation(
            last.rows().owner(),
            next.columns(),
            keepsRows
                ? Ids.hash(last.rows().fingerprint(), rows.fingerprint())
                : rows.fingerprint(),
            rows.inPlace() != null
                ? List.of(rows)
                : splice(listed, keepsRows, parts.counted(rows), newRows));
    for (InputFile file : listed) {
      long count =
          keepsRows && isKnown(file)
              ? requireNonNull(known.find(file.data())).rows()
              : newRows[file.original()];
      output.writeIndexRow(known.rowFor(file.data(), count, footers.get(file.data().path)));
    }
    return read.contents()
        .followedBy(
            new Precedent(
                next.reading(), next.columns(), new Precedent.Folder(version, output.index())));
  }

  /** Whether two files' rows follow each other where they are, among the kept or among the new. */
  private static boolean liesBeside(
      FileIndex.@Nullable Entry before, FileIndex.@Nullable Entry after) {
    return (before == null || after == null)
        ? before == null && after == null
        : before.firstRow() + before.rows() == after.firstRow();
  }

  private boolean isKnown(InputFile file) {
    return known.find(file.data()) != null;
  }

  @Override
  public FileIndex.Described footerOf(DataFile file, IOSupplier<Footer> fromFile)
      throws IOException {
    FileIndex.Entry entry = known.find(file);
    FileIndex.Described footer =
        entry != null && entry.footer() != null
            ? entry.footer()
            : FileIndex.Described.of(fromFile.get());
    footers.put(
        file.path,
        new FileIndex.Described(
            schemas.computeIfAbsent(footer.schema().withoutCounts(), same -> same),
            footer.groups()));
    return footer;
  }

  /** Each file's rows in turn. Files whose rows lie side by side are cut out together. */
  private List<StoredTable> splice(
      List<InputFile> listed, boolean keepsRows, StoredTable converted, long[] newRows) {
    List<Stretch> stretches = new ArrayList<>();
    long nextNewRow = 0;
    for (InputFile file : listed) {
      FileIndex.Entry kept = keepsRows ? known.find(file.data()) : null;
      Stretch own =
          kept != null
              ? new Stretch(true, kept.firstRow(), kept.firstRow() + kept.rows())
              : new Stretch(false, nextNewRow, nextNewRow + newRows[file.original()]);
      nextNewRow = kept != null ? nextNewRow : own.end();
      Stretch before = stretches.isEmpty() ? null : stretches.get(stretches.size() - 1);
      if (before != null && before.isKept() == own.isKept() && before.end() == own.first()) {
        stretches.set(stretches.size() - 1, new Stretch(own.isKept(), before.first(), own.end()));
      } else if (own.end() > own.first()) {
        stretches.add(own);
      }
    }
    Concatenation added = new Concatenation("", converted.columns(), "", List.of(converted));
    return stretches.stream()
        .flatMap(
            each ->
                (each.isKept() ? last.rows() : added).between(each.first(), each.end()).stream())
        .toList();
  }

  /** Consecutive rows of the last version, or of the new files. */
  private record Stretch(boolean isKept, long first, long end) {}
}
