package howdah.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import howdah.engine.value.Type;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.format.text.LineConverter;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadOptions;
import howdah.read.input.SourceFile;
import howdah.read.input.TextFaults;
import howdah.storage.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a dataset's files into batches, in memory that does not grow with their rows. */
public final class Converter {
  private Converter() {}

  /**
   * Converts files of a format that is not read in place. The result, or the refusal, is the same
   * whether {@code tasks} convert them in parallel or it is null.
   *
   * @throws HowdahException if the files or the options are at fault
   * @throws IOException if reading the stored files, or writing the rows, failed
   */
  public static Conversion convert(
      List<SourceFile> files,
      ReadOptions options,
      ReadLimits limits,
      Destination destination,
      @Nullable Tasks tasks)
      throws IOException {
    try {
      return switch (requireNonNull(options.format())) {
        case CSV, XLSX -> new CsvConversion(files, options, limits).convert(destination, tasks);
        case NDJSON, JSON -> new JsonConversion(files, options, limits).convert(destination, tasks);
        default -> convertText(files, options, new Scanner(files, limits, destination, tasks));
      };
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (HowdahException refusal) {
      if (refusal.failure().code() == ErrorCode.UNREADABLE_FILE) {
        TextFaults.refuseDamage(files, limits);
      }
      throw refusal;
    }
  }

  private static Conversion convertText(
      List<SourceFile> files, ReadOptions options, Scanner scanner) throws IOException {
    LineConverter lines = new LineConverter(requireNonNullElse(options.skipRows(), 0));
    FileTotals totals =
        scanner.scan(
            file -> lines, file -> true, () -> new FileTotals(files.size(), file -> options));
    return new Conversion(
        List.of(Column.of("line", Type.STRING)), List.of(0L), totals.readings(), totals.rows(), 0);
  }
}
