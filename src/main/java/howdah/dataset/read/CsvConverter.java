package howdah.dataset.read;

import howdah.dataset.read.column.Evidence;
import howdah.dataset.read.column.Layout;
import howdah.dataset.read.column.TableColumns;
import howdah.dataset.read.input.FileText;
import howdah.dataset.read.input.Question;
import howdah.dataset.read.input.ReadLimits;
import howdah.dataset.read.input.ReadOptions;
import howdah.dataset.read.input.SourceFile;
import howdah.dataset.read.shape.Shape;
import howdah.error.HowdahException;
import howdah.error.Remedy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Converts CSV files. Types come from all rows, yet most files are read only once: the first rows
 * suggest a {@link Layout}, the files are converted by it while every row is profiled, and only if
 * the whole profile calls for another layout are they converted again.
 */
final class CsvConverter {
  private static final int TRIAL_ROWS = 2000;

  /**
   * More are needed only if bad rows and the reading of their column keep overturning each other.
   */
  private static final int MOST_SCANS = 5;

  /** Over all files, which bounds the dataset's description. */
  private static final int MOST_SKIPPED_ENTRIES = 1000;

  /** Bounds the names and the clues, which are kept for every column of every file. */
  private static final int MOST_COLUMNS_IN_ALL = 100_000;

  private static final int LONGEST_NAMES_IN_ALL = 10_000_000;

  private record Scan(Layout found, List<FileScan.Result> files) {}

  private final ReadOptions options;
  private final ReadLimits limits;
  private final List<Shape> shapes = new ArrayList<>();
  private final TableColumns table;

  /** The files whose columns are to be added up, because a row of theirs may hold totals. */
  private final BitSet summed = new BitSet();

  CsvConverter(List<SourceFile> sources, ReadOptions options, ReadLimits limits)
      throws IOException {
    this.options = options;
    this.limits = limits;
    int columns = 0;
    long namesLength = 0;
    for (SourceFile source : sources) {
      Shape shape = Shape.of(source, options, limits);
      shapes.add(shape);
      columns += shape.names().size();
      namesLength += shape.names().stream().mapToInt(String::length).sum();
      if (columns > MOST_COLUMNS_IN_ALL || namesLength > LONGEST_NAMES_IN_ALL) {
        throw HowdahException.overLimit(
            "file",
            "together, the files are over the limit of %d columns, or of %d characters in their names. Put them into fewer files."
                .formatted(MOST_COLUMNS_IN_ALL, LONGEST_NAMES_IN_ALL));
      }
      limits.memory().expectColumns(columns, namesLength);
    }
    table = new TableColumns(shapes, options);
    if (table.size() > limits.columns()) {
      throw HowdahException.overLimit(
          "file",
          "the files have over the limit of " + limits.columns() + " differently named columns.");
    }
  }

  Conversion convert(Destination destination) throws IOException {
    Layout assumed = scan(Layout.unknown(table), TRIAL_ROWS, Destination.NOWHERE).found();
    for (int scans = 0; scans < MOST_SCANS; scans++) {
      int summedBefore = summed.cardinality();
      Scan scan = scan(assumed, Long.MAX_VALUE, destination);
      if (scan.found().confirms(assumed) && summed.cardinality() == summedBefore) {
        return conclude(scan);
      }
      assumed = scan.found();
      destination.restart();
    }
    throw Question.of("The files read differently with their bad rows and without them.")
        .answer("for a decimal point", Remedy.of("decimal", "point"))
        .answer("for a decimal comma", Remedy.of("decimal", "comma"))
        .refusal();
  }

  private Scan scan(Layout layout, long rowsOfEach, Destination destination) throws IOException {
    Evidence evidence = new Evidence(table);
    List<FileScan.Result> results = new ArrayList<>();
    int mostSkipped = Math.max(4, MOST_SKIPPED_ENTRIES / shapes.size());
    long unpacked = 0;
    for (int file = 0; file < shapes.size(); file++) {
      Shape shape = shapes.get(file);
      try (FileText text = FileText.open(shape.file(), limits, unpacked)) {
        FileScan scan = new FileScan(file, shape, layout, options, text, destination, mostSkipped);
        FileScan.Result result = scan.run(rowsOfEach, summed.get(file));
        evidence.add(scan::profileOf, result.rows());
        summed.set(file, summed.get(file) || result.needsSums());
        results.add(result);
        unpacked = text.unpackedSoFar();
      }
    }
    Layout found = evidence.weigh(layout);
    refuseIf(found.missingColumn());
    return new Scan(found, results);
  }

  private Conversion conclude(Scan scan) {
    Layout layout = scan.found();
    List<FileScan.Result> files = scan.files();
    refuseIf(layout.refusal());
    files.forEach(file -> refuseIf(file.question()));
    return new Conversion(
        layout.columns(),
        layout.nullCounts(),
        IntStream.range(0, files.size())
            .mapToObj(i -> Reading.ofCsv(i, shapes.get(i), files.get(i), layout, options))
            .toList(),
        files.stream().mapToLong(FileScan.Result::rows).sum(),
        files.stream().mapToLong(FileScan.Result::rejects).sum());
  }

  private static void refuseIf(Optional<Question> question) {
    if (question.isPresent()) {
      throw question.get().refusal();
    }
  }
}
