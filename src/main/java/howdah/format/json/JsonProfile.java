package howdah.format.json;

import howdah.engine.value.Type;
import howdah.format.cell.Profile;
import howdah.format.cell.Witness;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The types of the values that one key has had. The profiles of consecutive pieces merge. */
public final class JsonProfile implements Serializable {
  private static final long serialVersionUID = 1;

  private final Map<Type, long[]> counts = new EnumMap<>(Type.class);
  private final Map<Type, Witness> firsts = new EnumMap<>(Type.class);

  /** The keys that lead from the row's object to this key's value. */
  final List<String> path = new ArrayList<>();

  /** Its strings, as the cells of a CSV file would be profiled. */
  public final Profile strings;

  long others;

  public JsonProfile(Profile strings) {
    this.strings = strings;
  }

  void add(Type type, String text, int file, long line) {
    long[] count = counts.get(type);
    if (count == null) {
      counts.put(type, new long[] {1});
      firsts.put(type, new Witness(file, line, text));
    } else {
      count[0]++;
    }
  }

  /** Adds the profile of a later piece, which starts after {@code linesBefore} lines. */
  public void merge(JsonProfile later, long linesBefore) {
    later.counts.forEach(
        (type, count) -> counts.computeIfAbsent(type, any -> new long[1])[0] += count[0]);
    later.firsts.forEach((type, first) -> firsts.putIfAbsent(type, first.after(linesBefore)));
    if (path.isEmpty()) {
      path.addAll(later.path);
    }
    later.strings.shiftLines(linesBefore);
    strings.merge(later.strings);
    others += later.others;
  }

  public Set<Type> types() {
    return Collections.unmodifiableSet(counts.keySet());
  }

  public long count(Predicate<Type> test) {
    return counts.entrySet().stream()
        .filter(each -> test.test(each.getKey()))
        .mapToLong(each -> each.getValue()[0])
        .sum();
  }

  /** The first value whose type passes {@code test}. There must be one. */
  public Witness first(Predicate<Type> test) {
    Witness first = null;
    for (Map.Entry<Type, Witness> each : firsts.entrySet()) {
      first = test.test(each.getKey()) ? Witness.earlier(first, each.getValue()) : first;
    }
    return Objects.requireNonNull(first);
  }

  /** How many of its values are booleans, lists or objects. */
  public long others() {
    return others;
  }

  /** The nested object with the most keys, if it has more than the row's own object. */
  public static Optional<String> likeliestMap(Collection<JsonProfile> columns) {
    Map<List<String>, Set<String>> keysByObject = new LinkedHashMap<>();
    for (JsonProfile column : columns) {
      for (int depth = 0; depth < column.path.size(); depth++) {
        keysByObject
            .computeIfAbsent(column.path.subList(0, depth), any -> new HashSet<>())
            .add(column.path.get(depth));
      }
    }
    return keysByObject.entrySet().stream()
        .max(Comparator.comparingInt(object -> object.getValue().size()))
        .filter(object -> !object.getKey().isEmpty())
        .map(object -> String.join(".", object.getKey()));
  }
}
