package howdah.dataset.read.column;

import howdah.dataset.read.input.ColumnOptions;
import howdah.dataset.read.input.Question;
import howdah.dataset.read.input.ReadLimits;
import howdah.dataset.read.input.ReadOptions;
import howdah.dataset.read.input.SourceFile;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.mapreduce.json.JsonLayout;
import howdah.mapreduce.json.JsonProfile;
import howdah.mapreduce.row.Type;
import howdah.mapreduce.text.Names;
import howdah.table.Column;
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
 * The columns that the keys of JSON objects make. A value keeps its own type, so only a key that
 * has several needs judging.
 */
public final class JsonColumns {
  private final Map<String, JsonProfile> profiles = new LinkedHashMap<>();
  private final List<SourceFile> files;
  private final ReadOptions options;
  private final List<String> names;

  /** A key that is only ever null, where it is otherwise an object, is no column of its own. */
  public JsonColumns(Map<String, JsonProfile> found, List<SourceFile> files, ReadOptions options) {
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

  /** An option may name a key that later rows will bring. */
  public JsonLayout layout() {
    ColumnOptions given = new ColumnOptions(options, names, /* namesAreAll= */ false);
    JsonLayout layout = new JsonLayout();
    Iterator<String> name = names.iterator();
    profiles.forEach(
        (key, profile) -> {
          String column = name.next();
          Type type = given.typeOf(column);
          Type found = typeOf(profile);
          layout.written.put(
              key,
              type != null
                  ? type
                  : found.isNumber() ? Type.DECIMAL : found == Type.NULL ? Type.STRING : found);
          layout.nullValues.put(key, new TreeSet<>(given.nullValuesOf(column)));
          if (type != null) {
            layout.given.add(key);
          }
        });
    return layout;
  }

  public List<Column> columns() {
    if (names.isEmpty()) {
      throw files.get(0).question("is empty: it has no object with a key.").refusal();
    }
    ColumnOptions given = new ColumnOptions(options, names);
    List<Column> columns = new ArrayList<>();
    for (JsonProfile profile : profiles.values()) {
      String name = names.get(columns.size());
      Type type = given.typeOf(name);
      columns.add(type != null ? Column.of(name, type) : judge(name, profile));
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

  /** Numbers among other values are never ordered as text unasked, nor are times that are most. */
  private Column judge(String name, JsonProfile profile) {
    Type type = typeOf(profile);
    boolean numbers = profile.count(Type::isNumber) > 0;
    if (type != Type.STRING
        || !(numbers || 2 * profile.count(Type::isTemporal) >= profile.count(any -> true))) {
      return Column.of(name, type);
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
    Question asked = withAnswers(question, name, profile, meant, fits);
    return new Column(name, Type.STRING, null, asked.text(), false, asked.remedies(), null);
  }

  private static Question withAnswers(
      Question question, String name, JsonProfile profile, Type meant, Predicate<Type> fits) {
    List<String> strings = profile.strings.list();
    boolean onlyStrings = profile.count(fits.or(Type.STRING::equals).negate()) == 0;
    boolean allConvert =
        meant.isNumber()
            ? onlyStrings
                && strings.stream().allMatch(text -> text.matches("-?\\d{1,50}(\\.\\d{1,50})?"))
            : profile.count(each -> !each.hasDate()) == 0;
    return question
        .answerIf(allConvert, "to read them all so", Remedy.type(name, meant))
        .answerIf(
            !allConvert && onlyStrings && !profile.strings.hasMore(),
            "if such values mean \"missing\"",
            Remedy.of("nullValue", strings.stream().map(text -> name + ":" + text).toList()))
        .answerIf(
            !allConvert && profile.count(fits) >= profile.count(fits.negate()),
            "to leave such rows out",
            Remedy.type(name, meant).and("onBadRow", "skip"))
        .answer("to treat the column as text", Remedy.type(name, Type.STRING));
  }
}
