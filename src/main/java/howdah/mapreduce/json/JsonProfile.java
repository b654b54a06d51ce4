package howdah.mapreduce.json;

import howdah.mapreduce.cell.FirstValues;
import howdah.mapreduce.cell.Witness;
import howdah.mapreduce.row.Type;
import java.io.Serializable;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** The types of the values that one key has had. The profiles of consecutive pieces merge. */
public final class JsonProfile implements Serializable {
  private static final long serialVersionUID = 1;

  private final Map<Type, long[]> counts = new EnumMap<>(Type.class);
  private final Map<Type, Witness> firsts = new EnumMap<>(Type.class);

  /** The strings that are neither dates nor times. */
  public final FirstValues strings = new FirstValues();

  void add(Type type, String text, int file, long line) {
    long[] count = counts.get(type);
    if (count == null) {
      counts.put(type, new long[] {1});
      firsts.put(type, new Witness(file, line, text));
    } else {
      count[0]++;
    }
    if (type == Type.STRING && !strings.hasMore()) {
      strings.add(text.toCharArray(), 0, text.length());
    }
  }

  /** Adds the profile of a later piece, which starts after so many of its file's lines. */
  public void merge(JsonProfile later, long linesBefore) {
    later.counts.forEach(
        (type, count) -> counts.computeIfAbsent(type, any -> new long[1])[0] += count[0]);
    later.firsts.forEach((type, first) -> firsts.putIfAbsent(type, first.after(linesBefore)));
    strings.merge(later.strings);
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

  /** The first value of such a type. The caller knows that there is one. */
  public Witness first(Predicate<Type> test) {
    Witness first = null;
    for (Map.Entry<Type, Witness> each : firsts.entrySet()) {
      first = test.test(each.getKey()) ? Witness.earlier(first, each.getValue()) : first;
    }
    return Objects.requireNonNull(first);
  }
}
