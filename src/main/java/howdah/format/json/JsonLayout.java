package howdah.format.json;

import howdah.engine.value.Type;
import howdah.format.cell.ColumnPlan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** How JSON objects are written as rows. The fields do not change once they are filled in. */
public final class JsonLayout implements Serializable {
  private static final long serialVersionUID = 1;

  /** The keys that are written, in order. A value that is not of its key's type comes out null. */
  public final Map<String, Type> written = new LinkedHashMap<>();

  /** How each key's strings are read, and whether the user gave its type. */
  public final Map<String, ColumnPlan> plans = new TreeMap<>();

  /** The keys whose objects are kept as JSON text, each as {@link Names#key} gives it. */
  public final Set<String> keptAsText = new TreeSet<>();

  /** Whether converting by {@code other} gave the rows and profiles that this layout would. */
  public boolean confirms(JsonLayout other) {
    return new ArrayList<>(written.entrySet()).equals(new ArrayList<>(other.written.entrySet()))
        && plans.entrySet().stream()
            .allMatch(plan -> plan.getValue().readsAs(other.planOf(plan.getKey())));
  }

  public ColumnPlan planOf(String key) {
    return plans.getOrDefault(key, new ColumnPlan());
  }
}
