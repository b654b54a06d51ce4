package howdah.format.text;

import howdah.engine.spelling.Unicode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Column names, which are trimmed and matched without regard to case. */
public final class Names {
  private Names() {}

  /** Two names are the same if their keys are. */
  public static String key(String name) {
    return Unicode.normalize(StringUtils.strip(name)).toLowerCase(Locale.ROOT);
  }

  /** The name's position, or -1. */
  public static int indexOf(List<String> names, String name) {
    return names.stream().map(Names::key).collect(Collectors.toList()).indexOf(key(name));
  }

  /** Gives each repeat {@code _2}, {@code _3} and so on, passing over names that are taken. */
  public static List<String> distinct(List<String> names) {
    Set<String> taken =
        names.stream().map(Names::key).collect(Collectors.toCollection(HashSet::new));
    Map<String, Integer> latestNumber = new HashMap<>();
    List<String> distinct = new ArrayList<>();
    for (String name : names) {
      int number = latestNumber.merge(key(name), 1, Integer::sum);
      while (number > 1 && !taken.add(key(name + "_" + number))) {
        number = latestNumber.merge(key(name), 1, Integer::sum);
      }
      distinct.add(number == 1 ? name : name + "_" + number);
    }
    return distinct;
  }
}
