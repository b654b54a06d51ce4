package howdah.engine.expression;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every function, by its name. */
public final class ScalarFunctions {
  private static final Map<String, ScalarFunction> BY_NAME = new TreeMap<>();

  static {
    Stream.of(ValueFunctions.ALL, NumberFunctions.ALL, TextFunctions.ALL, TimeFunctions.ALL)
        .flatMap(List::stream)
        .forEach(function -> BY_NAME.put(function.name(), function));
  }

  private ScalarFunctions() {}

  public static @Nullable ScalarFunction named(String name) {
    return BY_NAME.get(name);
  }

  public static Set<String> names() {
    return Collections.unmodifiableSet(BY_NAME.keySet());
  }
}
