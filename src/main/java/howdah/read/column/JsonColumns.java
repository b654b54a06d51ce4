package howdah.read.column;

import static java.util.Objects.requireNonNull;

import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.cell.ColumnPlan;
import howdah.format.cell.Kind;
import howdah.format.cell.Tally;
import howdah.format.cell.Trait;
import howdah.format.json.JsonLayout;
import howdah.format.json.JsonProfile;
import howdah.format.text.Names;
import howdah.read.input.ColumnOptions;
import howdah.read.input.Question;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadOptions;
import howdah.read.input.SourceFile;
import howdah.storage.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that the keys of JSON objects make. A value keeps its own type, so only strings, and
 * a key that has several types, need judging. All the files count as one for a decimal mark or an
 * order of dates.
 */
public final class JsonColumns {
  private final Map<String, JsonProfile> profiles = new LinkedHashMap<>();
  private final List<SourceFile> files;
  private final ReadOptions options;
  private final List<String> names;
  private final JsonLayout assumed;

  /** A key that is only ever null, where it is otherwise an object, is no column of its own. */
  public JsonColumns(
      Map<String, JsonProfile> found,
      List<SourceFile> files,
      ReadOptions options,
      JsonLayout assumed) {
    this.assumed = assumed;
    this.files = files;
    this.options = options;
    NavigableSet<String> keys = new TreeSet<>(found.keySet());
    found.forEach(
        (key, profile) -> {
          if (key.length() > ReadLimits.LONGEST_NAME) {
            throw HowdahException.overLimit(
                "file",
                "the key "
                    + Messages.quote(key)
                    + " is over the limit of "
                    + ReadLimits.LONGEST_NAME
                    + " characters.");
          } else if (!profile.types().isEmpty() || keys.subSet(key + ".", key + "/").isEmpty()) {
            profiles.put(key, profile);
          }
        });
    List<String> written = new ArrayList<>();
    profiles
        .keySet()
        .forEach(key -> written.add(key.isBlank() ? "c" + (written.size() + 1) : key.strip()));
    names = Names.distinct(written);
  }

  /** The layout for the keys found so far. An option may name a key that is yet to be seen. */
  public JsonLayout layout() {
    ColumnOptions given = new ColumnOptions(options, names, /* namesAreAll= */ false);
    JsonLayout layout = new JsonLayout();
    Iterator<String> nextName = names.iterator();
    Iterator<Verdict> nextVerdict = verdicts(given).iterator();
    profiles.forEach(
        (key, profile) -> {
          ColumnPlan plan = planOf(nextName.next(), nextVerdict.next(), given);
          // Only a number with another unit, or a fraction, can break what a given type assumes.
          Tally numbers = profile.strings.of(Kind.NUMBER, Kind.MEASURE, Kind.TAGGED);
          boolean mayBreak =
              numbers.units.list().size() > 1
                  || (!numbers.units.list().isEmpty() && "".equals(plan.unit))
                  || (plan.type == Type.INTEGER && numbers.some(Trait.FRACTION));
          // A null unit is not checked. A unit that an earlier scan enforced stays, so scans end.
          String earlier = assumed.planOf(key).unit;
          if (earlier != null || !mayBreak) {
            plan.unit = earlier;
          }
          Type found = typeOf(profile);
          layout.written.put(
              key,
              plan.typeIsGiven
                  ? plan.type
                  : found.isNumber() ? Type.DECIMAL : found == Type.NULL ? Type.STRING : found);
          layout.plans.put(key, plan);
        });
    return layout;
  }

  private ColumnPlan planOf(String name, Verdict verdict, ColumnOptions given) {
    ColumnPlan plan = new ColumnPlan();
    plan.nullValues.addAll(given.nullValuesOf(name));
    Type type = given.typeOf(name);
    if (type != null) {
      Convention usual = type.isTemporal() ? Convention.DMY : Convention.POINT;
      plan.type = type;
      plan.typeIsGiven = true;
      verdict.conventions().forEach(convention -> convention.applyTo(plan));
      plan.conventionIsGiven = new FileConventions(options).given(usual).isPresent();
      plan.unit = type.isNumber() ? verdict.unit() : null;
      plan.datePattern = given.patternOf(name);
    }
    return plan;
  }

  /** See {@code Conversion.shown}. */
  public Set<Convention> shown() {
    FileConventions noted = new FileConventions(options);
    verdicts(new ColumnOptions(options, names), noted);
    return noted.shown();
  }

  private List<Verdict> verdicts(ColumnOptions given) {
    return verdicts(given, new FileConventions(options));
  }

  private List<Verdict> verdicts(ColumnOptions given, FileConventions noted) {
    Map<ColumnEvidence, JsonProfile> columns = new LinkedHashMap<>();
    for (JsonProfile profile : profiles.values()) {
      String name = names.get(columns.size());
      ColumnEvidence strings = new ColumnEvidence(name, given.typeOf(name), files);
      strings.add(profile.strings);
      columns.put(strings, profile);
    }
    return Evidence.judge(
        List.copyOf(columns.keySet()),
        (strings, conventions) ->
            strings.given != null
                ? ColumnJudge.judge(strings, conventions)
                : judge(strings, requireNonNull(columns.get(strings)), conventions),
        List.of(new FileConventions(options)),
        List.of(noted));
  }

  public List<Column> columns() {
    if (names.isEmpty() && !options.forTable()) {
      throw files.get(0).question("is empty: it has no object with a key.").refusal();
    }
    ColumnOptions given = new ColumnOptions(options, names);
    List<Column> columns = new ArrayList<>();
    for (Verdict verdict : verdicts(given)) {
      String name = names.get(columns.size());
      if (verdict.question() != null && given.typeOf(name) != null) {
        throw verdict.againstGivenType(name).refusal();
      }
      columns.add(verdict.column(name, verdict.type()));
    }
    return columns;
  }

  public List<@Nullable Long> nullCounts(long rows) {
    return new ArrayList<>(
        profiles.values().stream().map(profile -> rows - profile.count(any -> true)).toList());
  }

  private static Type typeOf(JsonProfile profile) {
    Set<Type> types = new HashSet<>(profile.types());
    if (types.contains(Type.DECIMAL)) {
      types.remove(Type.INTEGER);
    } else if (types.contains(Type.TIMESTAMP) || types.contains(Type.TIMESTAMPTZ)) {
      types.remove(Type.DATE);
    }
    return types.size() > 1 ? Type.STRING : types.stream().findAny().orElse(Type.NULL);
  }

  /** A key of mixed types is unclear if it has any number, or at least half are times. */
  private Verdict judge(
      ColumnEvidence strings, JsonProfile profile, List<FileConventions> conventions) {
    Type type = typeOf(profile);
    boolean numbers = profile.count(Type::isNumber) > 0;
    if (type != Type.STRING) {
      return Verdict.of(type);
    } else if (!numbers && 2 * profile.count(Type::isTemporal) < profile.count(any -> true)) {
      return profile.others() > strings.values()
          ? Verdict.of(type)
          : ColumnJudge.judgeStrings(strings, conventions);
    }
    Type meant =
        numbers
            ? Type.DECIMAL
            : Stream.of(Type.TIMESTAMPTZ, Type.TIMESTAMP, Type.DATE, Type.TIME)
                .filter(profile.types()::contains)
                .findFirst()
                .orElseThrow();
    Predicate<Type> fits =
        numbers ? Type::isNumber : each -> each == meant || (meant.hasDate() && each == Type.DATE);
    Question question =
        Question.of(
            "%s is %s, and %s is not.",
            SourceFile.cite(profile.first(fits), files),
            numbers ? "a number" : meant.noun(),
            SourceFile.cite(profile.first(fits.negate()), files));
    return Verdict.unclear(withAnswers(question, strings, profile, meant), false);
  }

  private static Question withAnswers(
      Question question, ColumnEvidence strings, JsonProfile profile, Type meant) {
    Kind[] strangers = ColumnEvidence.allBut(meant.isNumber() ? Kind.NUMBER : Kind.TIME);
    long misfits = strings.profile.count(strangers) + profile.others();
    if (misfits == 0) {
      return strings.orText(question.answer("to read them all so", strings.as(meant)));
    }
    Question answered =
        profile.others() > 0 || strings.hasMoreThanItsExamples(strangers)
            ? question
            : question.answer(
                "if such values mean \"missing\"",
                strings.as(meant).and("nullValue", strings.nullValues(strangers)),
                strings.lossOfNulling(strangers));
    return strings.orText(
        answered.orSkipIf(2 * misfits <= profile.count(any -> true), strings.as(meant)));
  }
}
