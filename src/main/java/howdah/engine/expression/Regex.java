package howdah.engine.expression;

import howdah.engine.value.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bodies of the functions whose second argument is an RE2 expression. */
final class Regex {
  private Regex() {}

  static ScalarFunction.Body like(List<Expression> arguments) {
    Search search = new Search(arguments.get(1).literal());
    return call -> {
      try (Search match = search.in(call.text(0))) {
        return call.result.setTruth(match.next());
      }
    };
  }

  static ScalarFunction.Body extract(List<Expression> arguments) {
    Search search = new Search(arguments.get(1).literal());
    int group = arguments.size() > 2 ? groupOf(arguments.get(2), search.groups()) : 0;
    return call -> {
      try (Search match = search.in(call.text(0))) {
        String found = match.next() ? match.group(group) : null;
        return found == null ? call.nothing() : call.result.setText(found);
      }
    };
  }

  private static int groupOf(Expression argument, int groups) {
    for (int group = 0; group <= groups; group++) {
      if (argument.operator() == Operator.LITERAL && ("" + group).equals(argument.text())) {
        return group;
      }
    }
    throw new IllegalArgumentException(
        "the group must be a number from 0, the whole match, to " + groups + ".");
  }

  /**
   * As in PostgreSQL, an empty match parts nothing at the text's ends, nor right after another
   * match.
   */
  static ScalarFunction.Body split(List<Expression> arguments) {
    Search search = new Search(arguments.get(1).literal());
    return call -> {
      String text = call.text(0);
      ListWriter parts = new ListWriter(call);
      int start = 0;
      try (Search match = search.in(text)) {
        while (match.next()) {
          if (match.start() < text.length() && match.end() > start) {
            parts.add(text.substring(start, match.start()));
            start = match.end();
          }
        }
      }
      return parts.add(text.substring(start)).end();
    };
  }

  /** As in PostgreSQL, only the first match is replaced unless the flag is {@code g}. */
  static ScalarFunction.Body replace(List<Expression> arguments) {
    Search search = new Search(arguments.get(1).literal());
    boolean all = arguments.size() > 3;
    if (all && !arguments.get(3).literal().equals("g")) {
      throw new IllegalArgumentException(
          "the only flag is 'g', for every match. To ignore case, start the pattern with (?i).");
    }
    return call -> {
      String text = call.text(0);
      String replacement = call.text(2);
      Bytes replaced = call.result.buffer();

      int copied = 0;
      try (Search match = search.in(text)) {
        for (boolean found = match.next(); found; found = all && match.next()) {
          append(call, replaced, text.substring(copied, match.start()));
          expand(call, replaced, replacement, match);
          copied = match.end();
        }
      }
      append(call, replaced, text.substring(copied));
      return call.result.setText(replaced);
    };
  }

  /** Expands escapes: {@code \1} is group 1, {@code \&} the match, {@code \\} a backslash. */
  private static void expand(Call call, Bytes out, String replacement, Search match) {
    int copied = 0;
    for (int at = 0; at + 1 < replacement.length(); at++) {
      char next = replacement.charAt(at + 1);
      int group = "&123456789".indexOf(next);
      if (replacement.charAt(at) == '\\' && (group >= 0 || next == '\\')) {
        append(call, out, replacement.substring(copied, at));
        append(call, out, group < 0 ? "\\" : match.group(group));
        copied = ++at + 1;
      }
    }
    append(call, out, replacement.substring(copied));
  }

  private static void append(Call call, Bytes out, @Nullable String text) {
    if (text != null) {
      call.append(out, text);
    }
  }
}
