package howdah.read;

import howdah.error.HowdahException;
import howdah.error.Remedy;
import howdah.format.csv.CsvPieceConverter;
import howdah.format.text.PieceReport;
import howdah.read.column.Evidence;
import howdah.read.column.Layout;
import howdah.read.column.TableColumns;
import howdah.read.input.Question;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadOptions;
import howdah.read.input.SourceFile;
import howdah.read.line.Shape;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Converts CSV files. Types come from all rows, yet most files are read only once: the first rows
 * suggest a {@link Layout}, the files are converted by it while every row is profiled, and only if
 * the whole profile calls for another layout are they converted again.
 */
final class CsvConversion {
  private static final int TRIAL_ROWS = 2000;

  /** The more files there are, the fewer trial rows are read from each, down to this minimum. */
  private static final int FEWEST_TRIAL_ROWS = 20;

  /** Reached only if a column's reading and the set of bad rows keep changing each other. */
  private static final int MOST_SCANS = 5;

  /** The cap on skipped-line entries, shared among the files. It bounds the description. */
  private static final int MOST_SKIPPED_ENTRIES = 1000;

  private final List<SourceFile> sources;
  private final ReadOptions options;
  private final ReadLimits limits;
  private final List<Shape> shapes;
  private final TableColumns table;

  CsvConversion(List<SourceFile> sources, ReadOptions options, ReadLimits limits)
      throws IOException {
    this.sources = sources;
    this.options = options;
    this.limits = limits;
    shapes = Shapes.of(sources, options, limits);
    table = new TableColumns(shapes, options);
    if (table.size() > limits.columns()) {
      throw HowdahException.overLimit(
          "file",
          "the files have over the limit of " + limits.columns() + " differently named columns.");
    }
  }

  Conversion convert(Destination destination, @Nullable Tasks tasks) throws IOException {
    long trialRows =
        Math.max(FEWEST_TRIAL_ROWS, Math.min(TRIAL_ROWS, 10 * TRIAL_ROWS / shapes.size()));
    Scanner trial = new Scanner(sources, limits, Destination.NOWHERE, null);
    Layout assumed = scan(trial, Layout.unknown(table), trialRows, Destination.NOWHERE).layout();
    Scanner scanner = new Scanner(sources, limits, destination, tasks);
    for (int scans = 0; scans < MOST_SCANS; scans++) {
      Findings findings = scan(scanner, assumed, Long.MAX_VALUE, destination);
      Layout found = findings.layout();
      if (found.confirms(assumed)) {
        return conclude(found, findings.results);
      }
      assumed = found;
    }
    throw Question.of("The files read differently with their bad rows and without them.")
        .answer("for a decimal point", Remedy.of("decimal", "point"))
        .answer("for a decimal comma", Remedy.of("decimal", "comma"))
        .refusal();
  }

  private Findings scan(Scanner scanner, Layout layout, long rowsOfEach, Destination destination)
      throws IOException {
    // Without the totals option, the first and last rows are compared with the columns' sums.
    boolean withSums = options.totals() == null && rowsOfEach == Long.MAX_VALUE;
    return scanner.scan(
        file ->
            new CsvPieceConverter(
                shapes.get(file).rules(),
                layout.plansFor(file),
                layout.positionsIn(file),
                withSums,
                rowsOfEach),
        // A piece does not know its lines' numbers, so it cannot know where skipFooter starts.
        file -> shapes.get(file).lastLine == Long.MAX_VALUE,
        () -> new Findings(layout, withSums, destination));
  }

  private Conversion conclude(Layout layout, List<FileScan.Result> files) {
    refuseIf(layout.blockingQuestion());
    files.forEach(file -> refuseIf(file.question()));
    return new Conversion(
        layout.columns(),
        new ArrayList<>(layout.nullCounts()),
        IntStream.range(0, Math.min(files.size(), Conversion.FILES_SHOWN))
            .mapToObj(i -> Reading.ofCsv(i, shapes.get(i), files.get(i), layout, options))
            .toList(),
        files.stream().map(FileScan.Result::rows).toList(),
        files.stream().mapToLong(FileScan.Result::rejects).sum(),
        layout.shown());
  }

  private static void refuseIf(Optional<Question> question) {
    if (question.isPresent()) {
      throw question.get().refusal();
    }
  }

  /** What one scan of all the files finds. */
  private final class Findings implements Scanner.Listener {
    private final Layout assumed;
    private final boolean withSums;
    private final Destination destination;
    private final Evidence evidence = new Evidence(table);
    private final List<FileScan.Result> results = new ArrayList<>();
    private @Nullable FileScan current;

    Findings(Layout assumed, boolean withSums, Destination destination) {
      this.assumed = assumed;
      this.withSums = withSums;
      this.destination = destination;
    }

    @Override
    public void note(int file, long linesBefore, Serializable note) throws IOException {
      scanOf(file).note(note, linesBefore);
    }

    @Override
    public void report(PieceReport report, long linesBefore) {
      FileScan scan = scanOf(report.file);
      scan.add(report, linesBefore);
      if (report.endsFile) {
        FileScan.Result result = scan.finish(report, linesBefore, withSums);
        evidence.add(scan::profileOf, result.rows());
        results.add(result);
        current = null;
      }
    }

    private FileScan scanOf(int file) {
      if (current == null) {
        current =
            new FileScan(
                file,
                shapes.get(file),
                assumed,
                options,
                destination,
                Math.max(4, MOST_SKIPPED_ENTRIES / shapes.size()));
      }
      return current;
    }

    /** The layout that the evidence calls for. */
    Layout layout() {
      Layout found = evidence.weigh(assumed);
      refuseIf(found.missingColumn());
      return found;
    }
  }
}
