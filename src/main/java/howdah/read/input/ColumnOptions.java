package howdah.read.input;

import howdah.engine.spelling.DatePattern;
import howdah.engine.value.Type;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.text.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/**
 * The options that name a column, sorted out once the columns are known. Of two patterns for one
 * column the later wins, so that a remedy can be added to any options.
 */
public final class ColumnOptions {
  private record Named(String key, String value) {}

  private final Map<String, String> namesByKey = new HashMap<>();
  private final Map<String, Type> types = new HashMap<>();
  private final Map<String, String> patterns = new HashMap<>();
  private final Map<String, List<String>> nullValues = new HashMap<>();
  private final List<String> nullValuesOfAll = new ArrayList<>();

  private final boolean namesAreAll;

  public ColumnOptions(ReadOptions options, List<String> names) {
    this(options, names, true);
  }

  /** If {@code namesAreAll} is false, an option may name a column that {@code names} lacks. */
  public ColumnOptions(ReadOptions options, List<String> names, boolean namesAreAll) {
    this.namesAreAll = namesAreAll && !options.forTable();
    names.forEach(name -> namesByKey.put(Names.key(name), name));
    for (ReadOptions.GivenType given : options.types()) {
      if (this.namesAreAll && !namesByKey.containsKey(Names.key(given.column()))) {
        throw noSuchColumn("type", given.column(), names);
      }
      types.put(Names.key(given.column()), given.type());
    }
    for (String entry : options.datePatterns()) {
      Optional<Named> pattern = split(entry);
      if (pattern.isEmpty() && !options.forTable()) {
        throw noSuchColumn("datePattern", beforeColon(entry), names);
      }
      pattern.ifPresent(named -> patterns.put(named.key(), named.value()));
    }
    patterns.forEach(this::addTypeOfPattern);
    patterns
        .keySet()
        .removeIf(key -> !Optional.ofNullable(types.get(key)).orElseThrow().isTemporal());
    options.nullValues().forEach(entry -> addNullValue(entry, names));
  }

  /** Refuses an option that names no column among these. */
  public static void checkNames(ReadOptions options, List<String> names) {
    ColumnOptions unused = new ColumnOptions(options, names);
  }

  private void addTypeOfPattern(String key, String pattern) {
    try {
      types.putIfAbsent(key, new DatePattern(pattern).type());
    } catch (IllegalArgumentException e) {
      throw HowdahException.invalid("datePattern", String.valueOf(e.getMessage()));
    }
  }

  /** A value may have a colon of its own, as Err:502 has, but a misspelt name must not pass. */
  private void addNullValue(String entry, List<String> names) {
    Optional<Named> named = split(entry);
    if (named.isPresent()) {
      nullValues
          .computeIfAbsent(named.get().key(), key -> new ArrayList<>())
          .add(named.get().value());
      return;
    }
    String key = Names.key(beforeColon(entry));
    LevenshteinDistance typos = new LevenshteinDistance(key.length() < 6 ? 1 : 2);
    if (namesAreAll
        && entry.contains(":")
        && key.length() > 2
        && key.chars().anyMatch(Character::isLetter)
        && namesByKey.keySet().stream().anyMatch(name -> typos.apply(key, name) >= 0)) {
      throw noSuchColumn("nullValue", beforeColon(entry), names);
    }
    nullValuesOfAll.add(entry);
  }

  /** Both a name and a value may hold colons, so the longest name that is a column's is taken. */
  private Optional<Named> split(String entry) {
    return IntStream.range(0, Math.min(entry.length(), ReadLimits.LONGEST_NAME + 1))
        .filter(at -> entry.charAt(at) == ':')
        .mapToObj(
            at -> new Named(Names.key(entry.substring(0, at)), entry.substring(at + 1).strip()))
        .filter(named -> namesByKey.containsKey(named.key()))
        .max(Comparator.comparingInt(named -> named.key().length()));
  }

  private static String beforeColon(String entry) {
    return entry.split(":", 2)[0];
  }

  private static HowdahException noSuchColumn(String option, String name, List<String> names) {
    return HowdahException.invalid(
        option, "there is no column " + Messages.quote(name) + "." + Messages.suggest(name, names));
  }

  /** The type that was given, or that the column's pattern gives. */
  public @Nullable Type typeOf(String column) {
    return types.get(Names.key(column));
  }

  public @Nullable String patternOf(String column) {
    return patterns.get(Names.key(column));
  }

  public List<String> nullValuesOf(String column) {
    List<String> own = nullValues.getOrDefault(Names.key(column), List.of());
    return Stream.concat(nullValuesOfAll.stream(), own.stream()).toList();
  }
}
