package howdah.read;

import howdah.error.HowdahException;
import howdah.error.Remedy;
import howdah.format.csv.CsvPieceConverter;
import howdah.format.csv.RowConverter;
import howdah.format.text.FileText;
import howdah.format.text.PieceConverter;
import howdah.read.column.Evidence;
import howdah.read.column.Layout;
import howdah.read.column.TableColumns;
import howdah.read.input.Question;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadOptions;
import howdah.read.input.SourceFile;
import howdah.read.line.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Converts CSV files. Types come from all rows, yet most files are read only once: the first rows
 * suggest a {@link Layout}, the files are converted by it while every row is profiled, and only if
 * the whole profile calls for another layout are they converted again.
 */
final class CsvConverter {
  private static final int TRIAL_ROWS = 2000;

  /** Among many files, fewer rows of each suggest the layout as well. */
  private static final int FEWEST_TRIAL_ROWS = 20;

  /**
   * More are needed only if bad rows and the reading of their column keep overturning each other.
   */
  private static final int MOST_SCANS = 5;

  /** Tasks get so many rounds to read the lines as the service does, and then it reads them. */
  private static final int MOST_ROUNDS = 4;

  /** Over all files, which bounds the dataset's description. */
  private static final int MOST_SKIPPED_ENTRIES = 1000;

  /**
   * @param lacksSums whether a file has a row that may hold totals, and was not added up
   */
  private record Scan(Layout found, List<FileScan.Result> files, boolean lacksSums) {}

  private final List<SourceFile> sources;
  private final ReadOptions options;
  private final ReadLimits limits;
  private final List<Shape> shapes;
  private final TableColumns table;
  private final Corrections corrections = new Corrections();
  private @Nullable Tasks tasks;

  /** The files whose columns are to be added up, because a row of theirs may hold totals. */
  private final BitSet summed = new BitSet();

  /** For each file, the lines above its first row. */
  private final long[] headLines;

  CsvConverter(
      List<SourceFile> sources, ReadOptions options, ReadLimits limits, @Nullable Tasks tasks)
      throws IOException {
    this.sources = sources;
    this.options = options;
    this.limits = limits;
    this.tasks = tasks;
    shapes = Shapes.of(sources, options, limits);
    table = new TableColumns(shapes, options);
    headLines = new long[shapes.size()];
    if (table.size() > limits.columns()) {
      throw HowdahException.overLimit(
          "file",
          "the files have over the limit of " + limits.columns() + " differently named columns.");
    }
  }

  Conversion convert(Destination destination) throws IOException {
    long trialRows =
        Math.max(FEWEST_TRIAL_ROWS, Math.min(TRIAL_ROWS, 10 * TRIAL_ROWS / shapes.size()));
    Layout assumed = scan(Layout.unknown(table), trialRows, Destination.NOWHERE, null).found();
    for (int scans = 0; scans < MOST_SCANS; scans++) {
      Scan scan = scanWhole(assumed, destination);
      if (scan.found().confirms(assumed) && !scan.lacksSums()) {
        return conclude(scan);
      }
      assumed = scan.found();
    }
    throw Question.of("The files read differently with their bad rows and without them.")
        .answer("for a decimal point", Remedy.of("decimal", "point"))
        .answer("for a decimal comma", Remedy.of("decimal", "comma"))
        .refusal();
  }

  private Scan scanWhole(Layout layout, Destination destination) throws IOException {
    for (int round = 0; tasks != null && round < MOST_ROUNDS; round++) {
      destination.restart();
      int corrected = corrections.count();
      Pieces pieces =
          new Pieces(sources, limits, file -> converterOf(file, layout), this::mayBeCut);
      try (Reports reports =
          new Reports(tasks.convert(pieces), sources, limits, corrections.uncut)) {
        Scan scan = scan(layout, Long.MAX_VALUE, destination, reports);
        if (corrections.count() == corrected) {
          return scan;
        }
      } catch (Reports.BadCutException e) {
        // The next round leaves those files uncut.
      } catch (Tasks.HopelessException e) {
        break;
      }
    }
    tasks = null;
    destination.restart();
    return scan(layout, Long.MAX_VALUE, destination, null);
  }

  /** A piece does not know its lines' numbers, so it cannot know where a footer starts. */
  private boolean mayBeCut(int file) {
    return !corrections.uncut.get(file) && shapes.get(file).lastLine() == Long.MAX_VALUE;
  }

  private PieceConverter converterOf(int file, Layout layout) {
    Shape shape = shapes.get(file);
    CsvPieceConverter converter =
        new CsvPieceConverter(
            shape.dialect(), shape.plainRows(), layout.plansFor(file), layout.positionsIn(file));
    converter.headLines = headLines[file];
    converter.lastLine = shape.lastLine();
    converter.keepsSums = summed.get(file);
    converter.overruled.putAll(corrections.overruledIn(file));
    return converter;
  }

  private Scan scan(
      Layout layout, long rowsOfEach, Destination destination, @Nullable Reports reports)
      throws IOException {
    Evidence evidence = new Evidence(table);
    List<FileScan.Result> results = new ArrayList<>();
    int mostSkipped = Math.max(4, MOST_SKIPPED_ENTRIES / shapes.size());
    int summedBefore = summed.cardinality();
    long unpacked = 0;
    for (int file = 0; file < shapes.size(); file++) {
      Shape shape = shapes.get(file);
      try (FileText text = shape.file().open(limits, unpacked)) {
        Replay replay = reports == null ? null : replayOf(file, layout, reports);
        FileScan scan =
            new FileScan(file, shape, layout, options, text, destination, replay, mostSkipped);
        FileScan.Result result = scan.run(rowsOfEach, summed.get(file));
        evidence.add(scan::profileOf, result.rows());
        summed.set(file, summed.get(file) || result.needsSums());
        headLines[file] = result.headLines();
        results.add(result);
        unpacked += text.unpacked();
      }
    }
    Layout found = evidence.weigh(layout);
    refuseIf(found.missingColumn());
    return new Scan(found, results, summed.cardinality() > summedBefore);
  }

  private Replay replayOf(int file, Layout layout, Reports reports) {
    RowConverter evidence = new RowConverter(file, layout.plansFor(file), layout.positionsIn(file));
    evidence.keepSums();
    return new Replay(file, headLines[file], reports, corrections, evidence);
  }

  private Conversion conclude(Scan scan) {
    Layout layout = scan.found();
    List<FileScan.Result> files = scan.files();
    refuseIf(layout.refusal());
    files.forEach(file -> refuseIf(file.question()));
    return new Conversion(
        layout.columns(),
        new ArrayList<>(layout.nullCounts()),
        IntStream.range(0, Math.min(files.size(), Conversion.FILES_SHOWN))
            .mapToObj(i -> Reading.ofCsv(i, shapes.get(i), files.get(i), layout, options))
            .toList(),
        files.stream().map(FileScan.Result::rows).toList(),
        files.stream().mapToLong(FileScan.Result::rejects).sum());
  }

  private static void refuseIf(Optional<Question> question) {
    if (question.isPresent()) {
      throw question.get().refusal();
    }
  }
}
