package howdah.dataset;

import com.fasterxml.jackson.databind.ObjectMapper;
import howdah.engine.value.Value;
import howdah.format.file.DataFile;
import howdah.format.row.Row;
import howdah.format.scan.Footer;
import howdah.storage.ManifestEntry;
import howdah.storage.RowCursor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * What each file of a followed folder gave when it was read, in the order of their rows, so that a
 * file that has not changed is never opened again. It is stored as a table with a row for each.
 */
final class FileIndex {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** What a footer says that a table needs. */
  record Described(FileSchema schema, List<ManifestEntry.RowGroup> groups) {
    static Described of(Footer footer) {
      return new Described(
          FileSchema.of(footer),
          IntStream.range(0, footer.rows.length)
              .mapToObj(i -> new ManifestEntry.RowGroup(footer.rows[i], footer.bytes[i]))
              .toList());
    }
  }

  /** {@code footer} is null unless the file itself is read in place. */
  record Entry(long firstRow, long rows, @Nullable Described footer) {}

  private final Map<String, Entry> entries = new HashMap<>();
  private final Map<FileSchema, String> spelled = new HashMap<>();

  /** Equal for a file only while it is unchanged. */
  static String keyOf(DataFile file) {
    return file.length + " " + file.modified + " " + file.inode + " " + file.path;
  }

  static FileIndex read(RowCursor rows) {
    FileIndex index = new FileIndex();
    Map<String, FileSchema> parsed = new HashMap<>();
    Value cell = new Value();
    long firstRow = 0;
    for (Row row = rows.next(); row != null; row = rows.next()) {
      long count = Long.parseLong(row.read(1, cell).text());
      String schema = row.read(2, cell).text();
      Described footer =
          schema.isEmpty()
              ? null
              : new Described(
                  parsed.computeIfAbsent(
                      schema, text -> Uncheck.get(() -> JSON.readValue(text, FileSchema.class))),
                  ManifestEntry.RowGroup.parseAll(row.read(3, cell).text()));
      index.entries.put(row.read(0, cell).text(), new Entry(firstRow, count, footer));
      firstRow += count;
    }
    return index;
  }

  @Nullable Entry find(DataFile file) {
    return entries.get(keyOf(file));
  }

  /** A file's row in the next version's index. */
  List<String> rowFor(DataFile file, long rows, @Nullable Described footer) {
    return List.of(
        keyOf(file),
        String.valueOf(rows),
        footer == null
            ? ""
            : spelled.computeIfAbsent(
                footer.schema(), schema -> JSON.valueToTree(schema).toString()),
        footer == null ? "" : ManifestEntry.RowGroup.spellAll(footer.groups()));
  }
}
