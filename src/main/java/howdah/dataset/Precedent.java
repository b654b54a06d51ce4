package howdah.dataset;

import static java.util.Objects.requireNonNullElse;

import howdah.read.Reading;
import howdah.read.input.ReadOptions;
import howdah.storage.Column;
import howdah.storage.Concatenation;
import howdah.storage.StoredTable;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a table's earlier files have settled, by which its next files are read.
 *
 * @param folder null unless the files are all those of a folder that the table follows
 */
public record Precedent(Settled reading, List<Column> columns, @Nullable Folder folder) {
  /** For the first rows that are appended to a table. */
  public static final Precedent NONE = new Precedent(Settled.NOTHING, List.of(), null);

  /** The options that the earlier files were read with, whether given or worked out. */
  public record Settled(@Nullable ReadOptions options, @Nullable String encoding) {
    public static final Settled NOTHING = new Settled(null, null);

    /** A reading that found no header says nothing, since the next file may well have one. */
    static Settled of(ReadOptions options, @Nullable String encoding, List<Reading> readings) {
      return new Settled(
          options.settled(
              Boolean.TRUE.equals(agreed(readings, Reading::header)) ? true : null,
              agreed(readings, Reading::decimal),
              agreed(readings, Reading::dateOrder)),
          encoding);
    }

    private static <T> @Nullable T agreed(
        List<Reading> readings, Function<Reading, @Nullable T> option) {
      List<T> found = readings.stream().map(option).filter(Objects::nonNull).distinct().toList();
      return found.size() == 1 ? found.get(0) : null;
    }
  }

  /**
   * A followed folder, as it was last read.
   *
   * @param index see {@link FileIndex}. It is null if the folder has not been read yet.
   */
  public record Folder(Concatenation rows, @Nullable StoredTable index) {
    public List<String> storages() {
      return Stream.concat(rows.segments().stream(), Stream.ofNullable(index))
          .map(StoredTable::storage)
          .distinct()
          .toList();
    }
  }

  /** The table has changed since this precedent was taken, so that the files must be read again. */
  public static final class OutdatedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Precedent latest;

    public OutdatedException(Precedent latest) {
      super(null, null, false, false);
      this.latest = latest;
    }
  }

  /** For a folder that a table starts to follow. */
  public static Precedent ofNewFolder(String owner) {
    return new Precedent(
        Settled.NOTHING,
        List.of(),
        new Folder(new Concatenation(owner, List.of(), "", List.of()), null));
  }

  List<String> storages() {
    return folder == null ? List.of() : folder.storages();
  }

  /** {@code given} must have the files' format. */
  ReadOptions optionsFor(ReadOptions given) {
    return given.after(requireNonNullElse(reading.options(), given));
  }
}
