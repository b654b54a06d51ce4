package howdah.program;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names in braces in a program's arguments and properties. Hadoop's own {@code ${name}} is not
 * one, and {@code {{name}}} stands for the name in single braces.
 */
public final class Placeholders {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\{(?<literal>\\{[A-Za-z]\\w*})}|(?<!\\$)\\{(?<name>[A-Za-z]\\w*)}");

  private Placeholders() {}

  public static Set<String> namesIn(String template) {
    Set<String> names = new LinkedHashSet<>();
    fill(
        template,
        name -> {
          names.add(name);
          return "";
        });
    return names;
  }

  /** Fills the template in one pass, so nothing in a value is taken for a placeholder. */
  public static String fill(String template, UnaryOperator<String> values) {
    Matcher next = PLACEHOLDER.matcher(template);
    StringBuilder filled = new StringBuilder();
    while (next.find()) {
      String name = next.group("name");
      next.appendReplacement(
          filled,
          Matcher.quoteReplacement(name == null ? next.group("literal") : values.apply(name)));
    }
    return next.appendTail(filled).toString();
  }
}
