package howdah.dataset.read;

import static java.util.Objects.requireNonNull;

import howdah.dataset.read.column.JsonColumns;
import howdah.dataset.read.input.FileFormat;
import howdah.dataset.read.input.Question;
import howdah.dataset.read.input.ReadLimits;
import howdah.dataset.read.input.ReadOptions;
import howdah.dataset.read.input.SourceFile;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.mapreduce.cell.NullValues;
import howdah.mapreduce.convert.PieceReport;
import howdah.mapreduce.json.BadJson;
import howdah.mapreduce.json.JsonConverter;
import howdah.mapreduce.json.JsonLayout;
import howdah.mapreduce.json.JsonProfile;
import howdah.mapreduce.row.Type;
import howdah.mapreduce.task.Assignment;
import howdah.mapreduce.text.FileText;
import java.io.IOException;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts JSON files, by a layout that the first rows suggest and all the rows must confirm. */
final class JsonConversion {
  private static final int TRIAL_ROWS = 2000;
  private static final int TRIAL_FILES = 10;
  private static final int CHARACTERS_PEEKED = 16 << 10;

  /** A scan can bring new keys, and a given type on one of those can take rows away again. */
  private static final int MOST_SCANS = 6;

  private final List<SourceFile> files;
  private final ReadOptions options;
  private final ReadLimits limits;
  private final BitSet byLine = new BitSet();

  JsonConversion(List<SourceFile> files, ReadOptions options, ReadLimits limits)
      throws IOException {
    this.files = files;
    this.options = options;
    this.limits = limits;
    for (int file = 0; file < files.size(); file++) {
      try (FileText text = files.get(file).open(limits, 0)) {
        byLine.set(file, hasAnObjectALine(text.peek(CHARACTERS_PEEKED).strip()));
      }
    }
  }

  /** Spark and others give the suffix .json to such files too. */
  private boolean hasAnObjectALine(String beginning) {
    List<String> lines = beginning.lines().limit(2).map(String::strip).toList();
    boolean spansLines =
        lines.size() > 1 && !lines.get(0).endsWith("}") && !lines.get(1).startsWith("{");
    boolean oneLongLine = lines.size() == 1 && beginning.contains("}{");
    return options.format() == FileFormat.NDJSON
        || !(beginning.startsWith("[") || spansLines || oneLongLine);
  }

  Conversion convert(Destination destination, @Nullable Tasks tasks) throws IOException {
    List<SourceFile> first = files.subList(0, Math.min(files.size(), TRIAL_FILES));
    JsonLayout assumed =
        scan(
                new Scanner(first, limits, Destination.NOWHERE, null),
                new JsonLayout(),
                TRIAL_ROWS,
                Destination.NOWHERE)
            .columns(new JsonLayout())
            .layout();
    Scanner scanner = new Scanner(files, limits, destination, tasks);
    for (int scans = 0; scans < MOST_SCANS; scans++) {
      Findings findings = scan(scanner, assumed, Long.MAX_VALUE, destination);
      JsonColumns columns = findings.columns(assumed);
      JsonLayout found = columns.layout();
      if (found.confirms(assumed)) {
        return findings.conclude(columns);
      }
      assumed = found;
    }
    throw Question.of("The files read differently with their bad rows and without them.").refusal();
  }

  private Findings scan(Scanner scanner, JsonLayout layout, long mostRows, Destination destination)
      throws IOException {
    JsonConverter lines = new JsonConverter(layout, true, mostRows, options.skipsBadRows());
    JsonConverter documents = new JsonConverter(layout, false, mostRows, options.skipsBadRows());
    return scanner.scan(
        file -> byLine.get(file) ? lines : documents, byLine::get, () -> new Findings(destination));
  }

  private String faultOf(BadJson bad) {
    String key = Messages.quote(bad.key);
    return switch (bad.kind) {
      case SYNTAX ->
          "this is not JSON. "
              + Messages.shorten(bad.detail.split("\\R|: | \\(start marker", 2)[0])
              + ".";
      case TOO_DEEP -> "this is nested over the limit of " + JsonConverter.MOST_DEPTH + " levels.";
      case NOT_AN_OBJECT -> Messages.quote(bad.detail) + " stands where a row's object should.";
      case REPEATED_KEY -> "the object has two values for " + key + ".";
      case NOT_TEXT -> key + " has a NUL character, or half of a surrogate pair.";
      case BROKEN_TYPE ->
          Messages.quote(bad.detail) + " in column " + key + " is not of the type given.";
    };
  }

  private Question question(int file, long line, BadJson bad) {
    Question question = files.get(file).question(line, "%s", faultOf(bad));
    boolean brokenType = bad.kind == BadJson.Kind.BROKEN_TYPE;
    boolean mayBeWhole =
        options.format() == FileFormat.NDJSON
            && line == 1
            && (bad.kind == BadJson.Kind.SYNTAX || bad.detail.equals("["));
    return question
        .answerIf(
            mayBeWhole,
            "if the file is an array, or its objects span lines",
            Remedy.of("format", "json"))
        .answerIf(
            brokenType && bad.detail.length() <= NullValues.MOST_CHARS_IN_A_REMEDY,
            "if it means \"missing\"",
            Remedy.of("nullValue", bad.key + ":" + bad.detail))
        .answerIf(brokenType, "to treat the column as text", Remedy.type(bad.key, Type.STRING))
        .answerIf(
            !options.skipsBadRows() && !bad.endsReading,
            "to leave such rows out",
            Remedy.of("onBadRow", "skip"));
  }

  private final class Findings extends FileTotals {
    private final Destination destination;
    private final Map<String, JsonProfile> profiles = new LinkedHashMap<>();
    private long rejects;
    private @Nullable Question firstBadRow;

    Findings(Destination destination) {
      super(
          files.size(),
          file -> options.with(byLine.get(file) ? FileFormat.NDJSON : FileFormat.JSON));
      this.destination = destination;
    }

    @Override
    public void note(int file, long linesBefore, byte[] note) throws IOException {
      BadJson bad = Assignment.deserialize(note, BadJson.class);
      long line = linesBefore + bad.line;
      if (bad.kind == BadJson.Kind.TOO_DEEP && (bad.endsReading || !options.skipsBadRows())) {
        throw files.get(file).overLimit(line, JsonConverter.MOST_DEPTH + " levels of nesting");
      } else if (bad.endsReading || !options.skipsBadRows()) {
        throw question(file, line, bad).refusal();
      }
      firstBadRow = firstBadRow != null ? firstBadRow : question(file, line, bad);
      destination.reject(files.get(file), line, faultOf(bad));
      rejects++;
    }

    @Override
    public void report(PieceReport report, long linesBefore) {
      super.report(report, linesBefore);
      ((Map<?, ?>) requireNonNull(report.findings))
          .forEach(
              (key, profile) ->
                  profiles
                      .computeIfAbsent((String) key, any -> new JsonProfile())
                      .merge((JsonProfile) profile, linesBefore));
      if (profiles.size() > limits.columns()) {
        throw files
            .get(report.file)
            .overLimit(linesBefore + report.lines, limits.columns() + " columns");
      }
    }

    /** A key whose given type has taken all its rows away stays a column. */
    JsonColumns columns(JsonLayout assumed) {
      assumed.given.forEach(key -> profiles.putIfAbsent(key, new JsonProfile()));
      return new JsonColumns(profiles, files, options);
    }

    Conversion conclude(JsonColumns columns) {
      long rows = rows().stream().mapToLong(Long::longValue).sum();
      if (firstBadRow != null && rejects > rows) {
        throw firstBadRow.afterMostRows(rejects, rows).refusal();
      }
      return new Conversion(
          columns.columns(), columns.nullCounts(rows), readings(), rows(), rejects);
    }
  }
}
