package howdah.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import howdah.engine.expression.JsonPath;
import howdah.engine.value.Type;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.cell.Profile;
import howdah.format.json.BadJson;
import howdah.format.json.JsonConverter;
import howdah.format.json.JsonLayout;
import howdah.format.json.JsonProfile;
import howdah.format.text.Names;
import howdah.format.text.PieceReport;
import howdah.read.column.BrokenTypes;
import howdah.read.column.JsonColumns;
import howdah.read.input.FileFormat;
import howdah.read.input.Question;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadOptions;
import howdah.read.input.SourceFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Converts JSON files, by a layout that the first rows suggest and all the rows must confirm. */
final class JsonConversion {
  private static final int TRIAL_ROWS = 2000;
  private static final int TRIAL_FILES = 10;
  private static final int MOST_MAPS = 50;

  /** A scan can find new keys, and a type given for a new key can then reject more rows. */
  private static final int MOST_SCANS = 6;

  private final List<SourceFile> files;
  private final ReadOptions options;
  private final ReadLimits limits;
  private final List<Object> rowsPath;
  private int mapsFound;
  private final BitSet byLine = new BitSet();

  /** The keys whose objects are kept as JSON text, each as {@link Names#key} gives it. */
  private final Set<String> keptAsText = new TreeSet<>();

  /** A nested object has turned out to have too many keys for columns. */
  private static final class MapFound extends RuntimeException {
    private static final long serialVersionUID = 1;

    MapFound() {
      super(null, null, false, false);
    }
  }

  JsonConversion(List<SourceFile> files, ReadOptions options, ReadLimits limits)
      throws IOException {
    this.files = files;
    this.limits = limits;
    List<JsonOutline> outlines = new ArrayList<>();
    boolean declaresLines = options.format() == FileFormat.NDJSON;
    for (SourceFile file : files) {
      outlines.add(declaresLines ? new JsonOutline(true, null) : JsonOutline.of(file, limits));
    }
    this.options =
        options.rows() != null ? options : options.withRows(JsonOutline.rowsIn(outlines, files));
    rowsPath = JsonPath.stepsOf(requireNonNullElse(this.options.rows(), "$"));
    IntStream.range(0, files.size())
        .filter(file -> outlines.get(file).byLine() && rowsPath.isEmpty())
        .forEach(byLine::set);
    options.types().stream()
        .filter(given -> given.type() == Type.STRING)
        .forEach(given -> keptAsText.add(Names.key(given.column())));
  }

  Conversion convert(Destination destination, @Nullable Tasks tasks) throws IOException {
    while (true) {
      try {
        return convertByLayout(destination, tasks);
      } catch (MapFound e) {
        // Each time, one more object is kept as text.
      }
    }
  }

  private Conversion convertByLayout(Destination destination, @Nullable Tasks tasks)
      throws IOException {
    List<SourceFile> first = files.subList(0, Math.min(files.size(), TRIAL_FILES));
    JsonLayout assumed =
        scan(
                new Scanner(first, limits, Destination.NOWHERE, null),
                new JsonLayout(),
                TRIAL_ROWS,
                Destination.NOWHERE)
            .columns()
            .layout();
    Scanner scanner = new Scanner(files, limits, destination, tasks);
    for (int scans = 0; scans < MOST_SCANS; scans++) {
      Findings findings = scan(scanner, assumed, Long.MAX_VALUE, destination);
      JsonColumns columns = findings.columns();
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
    layout.keptAsText.addAll(keptAsText);
    JsonConverter lines =
        new JsonConverter(layout, true, rowsPath, mostRows, options.skipsBadRows());
    JsonConverter documents =
        new JsonConverter(layout, false, rowsPath, mostRows, options.skipsBadRows());
    return scanner.scan(
        file -> byLine.get(file) ? lines : documents,
        byLine::get,
        () -> new Findings(layout, destination));
  }

  private String faultOf(BadJson bad, JsonLayout layout) {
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
      case BROKEN_TYPE -> BrokenTypes.fault(bad.key, bad.detail, layout.planOf(bad.key));
      case MAP -> key + " has too many keys.";
      case NO_ROWS ->
          "the value that starts here has no array at "
              + Messages.quote(String.valueOf(options.rows()))
              + ".";
    };
  }

  private Question question(int file, long line, BadJson bad, JsonLayout layout) {
    Question question = files.get(file).question(line, "%s", faultOf(bad, layout));
    if (bad.kind == BadJson.Kind.BROKEN_TYPE) {
      question = BrokenTypes.answers(question, bad.key, bad.detail, layout.planOf(bad.key));
    }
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
            bad.rowsAt >= 0,
            "if it holds the rows",
            Remedy.of("rows", requireNonNullElse(options.rows(), "$") + "[" + bad.rowsAt + "]"))
        .answerIf(
            bad.kind == BadJson.Kind.NO_ROWS, "if each object is a row", Remedy.of("rows", "$"))
        .orSkipIf(!options.skipsBadRows() && !bad.endsReading, Remedy.NONE);
  }

  private final class Findings extends FileTotals {
    private final JsonLayout layout;
    private final Destination destination;
    private final Map<String, JsonProfile> profiles = new LinkedHashMap<>();
    private long rejects;
    private @Nullable Question firstBadRow;

    Findings(JsonLayout layout, Destination destination) {
      super(
          files.size(),
          file -> options.with(byLine.get(file) ? FileFormat.NDJSON : FileFormat.JSON));
      this.layout = layout;
      this.destination = destination;
    }

    @Override
    public void note(int file, long linesBefore, Serializable note) throws IOException {
      BadJson bad = (BadJson) note;
      long line = linesBefore + bad.line;
      if (bad.kind == BadJson.Kind.MAP) {
        throw keepAsText(Optional.of(bad.key), file, line);
      } else if (bad.kind == BadJson.Kind.TOO_DEEP
          && (bad.endsReading || !options.skipsBadRows())) {
        throw files.get(file).overLimit(line, JsonConverter.MOST_DEPTH + " levels of nesting");
      } else if (bad.endsReading || !options.skipsBadRows()) {
        throw question(file, line, bad, layout).refusal();
      }
      firstBadRow = firstBadRow != null ? firstBadRow : question(file, line, bad, layout);
      destination.reject(files.get(file), line, faultOf(bad, layout));
      rejects++;
    }

    @Override
    public void report(PieceReport report, long linesBefore) {
      super.report(report, linesBefore);
      ((Map<?, ?>) requireNonNull(report.findings))
          .forEach(
              (key, profile) ->
                  profiles
                      .computeIfAbsent((String) key, any -> new JsonProfile(new Profile()))
                      .merge((JsonProfile) profile, linesBefore));
      if (profiles.size() > limits.columns()
          || profiles.keySet().stream().mapToLong(String::length).sum()
              > JsonConverter.LONGEST_KEYS_IN_ALL) {
        throw keepAsText(
            JsonProfile.likeliestMap(profiles.values()), report.file, linesBefore + report.lines);
      }
    }

    private RuntimeException keepAsText(Optional<String> map, int file, long line) {
      return map.isPresent() && mapsFound++ < MOST_MAPS && keptAsText.add(Names.key(map.get()))
          ? new MapFound()
          : files.get(file).overLimit(line, limits.columns() + " columns");
    }

    /** A key with a given type stays a column, even if that type rejected all its rows. */
    JsonColumns columns() {
      layout.plans.forEach(
          (key, plan) -> {
            if (plan.typeIsGiven) {
              profiles.putIfAbsent(key, new JsonProfile(new Profile()));
            }
          });
      return new JsonColumns(profiles, files, options, layout);
    }

    Conversion conclude(JsonColumns columns) {
      long rows = rows().stream().mapToLong(Long::longValue).sum();
      if (firstBadRow != null && rejects > rows) {
        throw firstBadRow.afterMostRows(rejects, rows).refusal();
      }
      return new Conversion(
          columns.columns(),
          columns.nullCounts(rows),
          readings(),
          rows(),
          rejects,
          columns.shown());
    }
  }
}
