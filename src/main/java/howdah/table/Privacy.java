package howdah.table;

import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.Failures;
import howdah.error.HowdahException;
import howdah.format.file.FileException;
import howdah.storage.Column;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Keeps the names and the text of a table's files from its readers, who may see only its rows. */
public final class Privacy {
  private static final Pattern PATH = Pattern.compile("(?:^|[\\s'\"(:=])/+[^\\s/]");
  private static final Set<ErrorCode> OF_FILES =
      Set.of(
          ErrorCode.UNREADABLE_FILE,
          ErrorCode.INPUT_CHANGED,
          ErrorCode.PATH_NOT_ALLOWED,
          ErrorCode.DATA_DAMAGED);

  private Privacy() {}

  static List<Column> columns(List<Column> columns) {
    return columns.stream()
        .map(
            column ->
                new Column(
                    column.name(),
                    column.type(),
                    column.unit(),
                    column.unclear() == null
                        ? null
                        : "its values can be read in more than one way, which the table's owner must settle.",
                    column.identifier(),
                    List.of(),
                    column.rounding()))
        .toList();
  }

  /** A job's failure as a reader may see it. */
  public static Failure of(Failure failure) {
    return OF_FILES.contains(failure.code()) || PATH.matcher(failure.detail()).find()
        ? hidden(failure)
        : failure;
  }

  private static Failure hidden(Failure failure) {
    return Failure.of(
        failure.code(),
        "The files of a table that is shared with you could not be read. Its owner is told why, on reading it.");
  }

  /**
   * Does work on a table's files for a caller, who is told all that goes wrong only if the table is
   * their own.
   */
  static <T> T guard(boolean isOwn, Supplier<T> work) {
    try {
      return work.get();
    } catch (HowdahException | FileException e) {
      Failure failure = Failures.explain(e);
      throw isOwn || failure.code() == ErrorCode.BACKEND_UNAVAILABLE
          ? e
          : new HowdahException(hidden(failure), e);
    }
  }
}
