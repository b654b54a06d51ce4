package howdah.engine.expression;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import howdah.engine.spelling.Unicode;
import howdah.engine.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a value in JSON text. It parses the JSON only as far as the path leads, and gives what is
 * there as it was written, so numbers keep every digit.
 */
public final class JsonPath {
  private static final Pattern STEP =
      Pattern.compile(
          "\\.\"([^\"]*)\"|\\[\"([^\"]*)\"\\]|\\['([^']*)'\\]|\\.([^.\\[\\]\"*]+)|\\[(\\d{1,9})\\]");
  private static final int INDEX_GROUP = 5;

  /** The parser takes memory for each level that is open. */
  private static final int MOST_DEPTH = 100_000;

  /** Tolerates common faults of JSON writers, so that they do not hide the value at the path. */
  static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
              JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS,
              JsonReadFeature.ALLOW_TRAILING_COMMA)
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(limitedOnlyInDepth(MOST_DEPTH))
          .build();

  private final List<Object> steps;

  /** Each step is a key, or a position in an array. */
  JsonPath(List<Object> steps) {
    this.steps = steps;
  }

  /** Parses a path into keys (strings) and array indexes (integers). Throws if it is invalid. */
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

  /** With {@code asJson}, a string keeps its quotes, and null is a value. */
  Value find(String json, boolean asJson, Value into) {
    String found;
    try (JsonParser parser = JSON.createParser(json)) {
      found = !follow(parser) ? null : asJson ? jsonAt(parser, json) : valueAt(parser, json);
    } catch (StreamConstraintsException e) {
      throw new InvalidValueException(
          json, "is nested over the limit of " + MOST_DEPTH + " levels.");
    } catch (IOException notJson) {
      found = null;
    }
    return asText(found, json, into);
  }

  /** What was {@code found} in the JSON, as a string of Howdah's. */
  static Value asText(@Nullable String found, String json, Value into) {
    if (found != null && found.indexOf('\0') >= 0) {
      throw new InvalidValueException(json, "has a NUL character, which no text in Howdah holds.");
    }
    return found == null ? into.setNull() : into.setText(Unicode.normalize(found));
  }

  /** The parser's current value as it was written. */
  static String jsonAt(JsonParser parser, String json) throws IOException {
    int start = (int) parser.currentTokenLocation().getCharOffset();
    if (!parser.hasToken(JsonToken.VALUE_STRING) && !parser.currentToken().isStructStart()) {
      return parser.getText();
    }
    parser.skipChildren().finishToken();
    return json.substring(start, (int) parser.currentLocation().getCharOffset());
  }

  /** Moves to the first token of the value at the path, and says whether there is one. */
  private boolean follow(JsonParser parser) throws IOException {
    boolean found = parser.nextToken() != null;
    for (int i = 0; found && i < steps.size(); i++) {
      Object step = steps.get(i);
      found =
          parser.hasToken(step instanceof Integer ? JsonToken.START_ARRAY : JsonToken.START_OBJECT)
              && enter(parser, step);
    }
    return found;
  }

  private static boolean enter(JsonParser parser, Object step) throws IOException {
    for (int position = 0; !parser.nextToken().isStructEnd(); position++) {
      Object here = position;
      if (parser.hasToken(JsonToken.FIELD_NAME)) {
        here = Unicode.normalize(parser.currentName());
        parser.nextToken();
      }
      if (here.equals(step)) {
        return true;
      }
      parser.skipChildren();
    }
    return false;
  }

  /**
   * The text of the parser's current value. It is null for JSON's null, NaN and the infinities, and
   * for a number that ends an unclosed object or array, since that may have been cut short.
   */
  private @Nullable String valueAt(JsonParser parser, String json) throws IOException {
    JsonToken token = parser.currentToken();
    if (token.isStructStart()) {
      return jsonAt(parser, json);
    }
    String text = parser.getText();
    boolean isCutShort =
        !steps.isEmpty() && parser.currentLocation().getCharOffset() >= json.length();
    boolean isNoNumber =
        token.isNumeric() && (isCutShort || Character.isLetter(text.charAt(text.length() - 1)));
    return token == JsonToken.VALUE_NULL || isNoNumber ? null : text;
  }

  /** Strings and numbers need no limit of the parser's, since a row's size has one. */
  public static StreamReadConstraints limitedOnlyInDepth(int depth) {
    return StreamReadConstraints.builder()
        .maxNestingDepth(depth)
        .maxStringLength(Integer.MAX_VALUE)
        .maxNameLength(Integer.MAX_VALUE)
        .maxNumberLength(Integer.MAX_VALUE)
        .build();
  }
}
