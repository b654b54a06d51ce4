package howdah.dataset;

import static java.util.Objects.requireNonNullElse;
import static org.apache.commons.lang3.ObjectUtils.firstNonNull;

import howdah.read.Reading;
import howdah.read.column.Convention;
import howdah.read.input.ReadOptions;
import howdah.storage.Column;
import howdah.storage.Concatenation;
import howdah.storage.StoredTable;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a table's earlier files have settled, by which its next files are read.
 *
 * @param folder null unless the files are all those of a folder that the table follows
 */
public record Precedent(Settled reading, List<Column> columns, @Nullable Folder folder) {
  /** For the first rows that are appended to a table. */
  public static final Precedent NONE = new Precedent(Settled.NOTHING, List.of(), null);

  /**
   * The options that the latest files of each format were read with, whether given or worked out.
   */
  public record Settled(List<ReadOptions> byFormat, @Nullable String encoding) {
    public static final Settled NOTHING = new Settled(List.of(), null);

    /** Those of the latest files, which come first. */
    @Nullable ReadOptions options() {
      return byFormat.isEmpty() ? null : byFormat.get(0);
    }

    private ReadOptions layoutFor(ReadOptions given) {
      return byFormat.stream()
          .filter(earlier -> earlier.format() == given.format())
          .findFirst()
          .orElse(given);
    }

    /** The options for new files. {@code given} must have their format. */
    ReadOptions optionsFor(ReadOptions given) {
      return given.after(requireNonNullElse(options(), given), layoutFor(given));
    }

    /** What is settled once files have been read with {@code given}. */
    Settled after(
        ReadOptions given,
        @Nullable String declaredEncoding,
        List<Reading> readings,
        Set<Convention> shown) {
      ReadOptions used = optionsFor(given);
      ReadOptions layout = layoutFor(given);
      // A batch that lacks the header of the table's other files is an exception, and no new rule.
      ReadOptions names =
          Boolean.TRUE.equals(layout.header()) && !Boolean.TRUE.equals(used.header())
              ? layout
              : used;
      // With given names, a header is skipped only where it is plain, so finding one settles
      // nothing.
      boolean foundHeader =
          names.header() == null
              && names.columns().isEmpty()
              && Boolean.TRUE.equals(agreed(readings.stream().map(Reading::header)));
      ReadOptions next =
          used.settled(
              foundHeader ? Boolean.TRUE : names.header(),
              names.columns(),
              shownOf(ReadOptions.DecimalMark.class, shown),
              shownOf(ReadOptions.DateOrder.class, shown));
      return new Settled(
          Stream.concat(
                  Stream.of(next),
                  byFormat.stream().filter(other -> other.format() != given.format()))
              .toList(),
          firstNonNull(declaredEncoding, encoding));
    }

    /** The one value of an option that the files have shown, if they have shown only one. */
    private static <T extends Enum<T>> @Nullable T shownOf(Class<T> option, Set<Convention> shown) {
      return agreed(shown.stream().map(convention -> EnumUtils.getEnum(option, convention.name())));
    }

    private static <T> @Nullable T agreed(Stream<@Nullable T> values) {
      List<T> found = values.filter(Objects::nonNull).distinct().toList();
      return found.size() == 1 ? found.get(0) : null;
    }
  }

  /**
   * A followed folder, as it was last read.
   *
   * @param index see {@link FileIndex} or, for a table in the warehouse, {@link DeclaredReader}. It
   *     is null if the folder has not been read yet.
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

  /** Whether the files are a later version of a followed folder. */
  boolean readsFolderAgain() {
    return folder != null && folder.index() != null;
  }
}
