package howdah.engine.expression;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Every function, by each of its names. Two may share a name if they take different numbers of
 * arguments.
 */
public final class ScalarFunctions {
  private static final Map<String, List<ScalarFunction>> BY_NAME = new TreeMap<>();

  static {
    Stream.of(
            ValueFunctions.ALL,
            NumberFunctions.ALL,
            PowerFunctions.ALL,
            TextFunctions.ALL,
            PaddingFunctions.ALL,
            ListFunctions.ALL,
            TimeFunctions.ALL,
            IntervalFunctions.ALL,
            FormatFunctions.ALL)
        .flatMap(List::stream)
        .forEach(
            function ->
                Stream.concat(Stream.of(function.name()), function.aliases().stream())
                    .forEach(
                        name ->
                            BY_NAME
                                .computeIfAbsent(name, first -> new ArrayList<>())
                                .add(function)));
  }

  private ScalarFunctions() {}

  /** Empty if there is no function of this name. */
  public static List<ScalarFunction> named(String name) {
    return BY_NAME.getOrDefault(name, Collections.emptyList());
  }

  /** The function of this name that takes so many arguments, which must exist. */
  public static ScalarFunction of(String name, int arguments) {
    for (ScalarFunction function : named(name)) {
      if (function.takes(arguments)) {
        return function;
      }
    }
    throw new IllegalStateException("No " + name + " takes " + arguments + " arguments");
  }

  public static Set<String> names() {
    return Collections.unmodifiableSet(BY_NAME.keySet());
  }
}
