package howdah.engine.expression;

import howdah.engine.row.Value;
import howdah.engine.spelling.Unicode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The body of {@code json_extract}. It steps over the JSON as far as the path leads and gives what
 * is there as it was written, so numbers keep every digit. A JSON library is of no use to it: the
 * job jar comes first on a task's class path, where one would displace the cluster's own.
 */
public final class JsonPath implements ScalarFunction.Body {
  private static final Pattern STEP =
      Pattern.compile(
          "\\.\"([^\"]*)\"|\\[\"([^\"]*)\"\\]|\\['([^']*)'\\]|\\.([^.\\[\\]\"*]+)|\\[(\\d{1,9})\\]");
  private static final int INDEX_GROUP = 5;
  private static final Pattern SCALAR =
      Pattern.compile("true|false|-?\\d++(\\.\\d++)?+([eE][-+]?\\d++)?+");
  private static final Pattern FOUR_HEX_DIGITS = Pattern.compile("\\p{XDigit}{4}");

  private final List<Object> steps;

  private String json = "";
  private int at;

  JsonPath(String path) {
    steps = stepsOf(path);
  }

  /** Keys as strings, and positions in arrays as integers. It throws if the text is no path. */
  public static List<Object> stepsOf(String path) {
    List<Object> steps = new ArrayList<>();
    Matcher step = STEP.matcher(path);
    int end = path.startsWith("$") ? 1 : -1;
    for (; end > 0 && step.region(end, path.length()).lookingAt(); end = step.end()) {
      for (int group = 1; group <= INDEX_GROUP; group++) {
        String text = step.group(group);
        if (text != null) {
          steps.add(group == INDEX_GROUP ? Integer.valueOf(text) : text);
        }
      }
    }
    if (end != path.length()) {
      throw new IllegalArgumentException(
          "a path is $ followed by keys and positions, such as '$.items[0].name' or '$.\"odd key\"'.");
    }
    return steps;
  }

  @Override
  public Value apply(Call call) {
    json = call.text(0);
    at = 0;
    for (Object step : steps) {
      if (!(step instanceof Integer ? enterElement((Integer) step) : enterMember(step))) {
        return call.nothing();
      }
    }
    String found = peek() == '"' ? readString() : readRaw();
    if (found != null && found.indexOf('\0') >= 0) {
      throw new InvalidValueException(json, "has a NUL character, which no text in Howdah holds.");
    }
    return found == null ? call.nothing() : call.result.setText(Unicode.normalize(found));
  }

  private boolean enterElement(int index) {
    boolean found = accept('[');
    for (int i = 0; found && i < index; i++) {
      found = skipValue() && accept(',');
    }
    return found;
  }

  private boolean enterMember(Object key) {
    for (boolean more = accept('{'); more; more = skipValue() && accept(',')) {
      String name = readString();
      if (name == null || !accept(':')) {
        return false;
      }
      if (Unicode.normalize(name).equals(key)) {
        return true;
      }
    }
    return false;
  }

  /** An object, an array, a number or a boolean. JSON's null, and anything broken, gives null. */
  private @Nullable String readRaw() {
    boolean nested = peek() == '{' || peek() == '[';
    int start = at;
    String raw = skipValue() ? json.substring(start, at) : null;
    return raw != null && (nested || SCALAR.matcher(raw).matches()) ? raw : null;
  }

  /** Counts brackets and does not recurse, so any depth is safe. */
  private boolean skipValue() {
    int depth = 0;
    do {
      char next = peek();
      if (next == '"') {
        if (readString() == null) {
          return false;
        }
      } else if (next == '{' || next == '[') {
        depth++;
        at++;
      } else if (depth > 0 && at < json.length()) {
        depth -= next == '}' || next == ']' ? 1 : 0;
        at++;
      } else {
        int start = at;
        while (at < json.length() && ",]} \t\r\n".indexOf(json.charAt(at)) < 0) {
          at++;
        }
        // A number at the very end of an object that never closes may have been cut short.
        return at > start && (at < json.length() || steps.isEmpty());
      }
    } while (depth > 0);
    return true;
  }

  private @Nullable String readString() {
    if (!accept('"')) {
      return null;
    }
    StringBuilder text = new StringBuilder();
    while (at < json.length()) {
      char next = json.charAt(at++);
      if (next == '"') {
        return text.toString();
      }
      if (next != '\\') {
        text.append(next);
      } else if (!readEscape(text)) {
        return null;
      }
    }
    return null;
  }

  private boolean readEscape(StringBuilder text) {
    char code = at < json.length() ? json.charAt(at++) : '\0';
    int simple = "\"\\/bfnrt".indexOf(code);
    if (simple >= 0) {
      text.append("\"\\/\b\f\n\r\t".charAt(simple));
      return true;
    }
    if (code != 'u' || !FOUR_HEX_DIGITS.matcher(json).region(at, json.length()).lookingAt()) {
      return false;
    }
    text.append((char) Integer.parseInt(json.substring(at, at + 4), 16));
    at += 4;
    return true;
  }

  /** The next character that is not white space, or NUL at the end. */
  private char peek() {
    while (at < json.length() && json.charAt(at) <= ' ') {
      at++;
    }
    return at < json.length() ? json.charAt(at) : '\0';
  }

  private boolean accept(char expected) {
    boolean found = peek() == expected;
    at += found ? 1 : 0;
    return found;
  }
}
